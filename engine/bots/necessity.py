"""When a card is needed for something big: the game, a contract, a Nil or a bag penalty.

The shortlist acts on these answers, and the reasons report them.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Literal

from engine.bots.decision import Proof, ProofKind
from engine.bots.endings import Ending
from engine.bots.situation import Situation
from engine.cards import mask_of, members
from engine.scoring import ScoreLines, score_hand
from engine.view import SeatView

Ground = Literal["cover_nil", "uncounted", "contract", "set", "boston"]


def ground_for_trumping(now: Situation) -> Ground | None:
    """Why the mover may need to trump a trick in which its partner's card is the best so far."""
    if now.winner in now.intact_nils:
        return "cover_nil"
    if now.seat in now.intact_nils:
        return None
    contract_open = now.contract_open(now.seat)
    counts, partners_counts = now.tricks_count(now.seat), now.tricks_count(now.winner)
    if contract_open and counts and not partners_counts:
        return "uncounted"
    if now.cannot_be_beaten(now.winning):
        return None
    if contract_open and counts:
        return "contract"
    if now.contract_open(now.left):
        return "set"
    clean_sweep = 0 in (now.tricks_taken(now.side), now.tricks_taken(now.sides.of(now.left)))
    return "boston" if now.rules.boston_wins and clean_sweep else None


def game_winners(now: Situation, cards: int) -> int:
    """Those of `cards` that are sure to take the last trick of the contract, if that wins the game whatever follows."""
    if not cards & now.takers or now.needed(now.seat) != 1 or not now.tricks_count(now.seat):
        return 0
    if now.winner == now.partner and now.table.bids[now.winner] and now.cannot_be_beaten(now.winning):
        return 0
    winners = mask_of(card for card in members(cards & now.takers) if now.cannot_be_beaten(card))
    return winners if winners and _trick_wins_game(now) else 0


def _trick_wins_game(now: Situation) -> bool:
    table = now.table
    for later_winners in combinations_with_replacement(range(4), now.tricks_left - 1):
        tricks = list(table.tricks_won)
        for seat in (now.seat, *later_winners):
            tricks[seat] += 1
        if score_hand(table.standing, table.bids, tricks, table.blind).winner != now.side:
            return False
    return True


def need_in_ending(view: SeatView, card: int, other: int) -> Proof | None:
    """The proof that `card` beats `other` in the last tricks, if more than a few points hang on it."""
    ending = Ending(view._replace(legal=1 << card | 1 << other))
    proof = ending.unbeaten()[1].get(card)
    if proof is None or proof.kind != "more_points":
        return proof
    side, pairs = view.table.sides.of(view.seat), zip(ending.scored(card), ending.scored(other), strict=True)
    gains = {gain for better, worse in set(pairs) if (gain := _gain(side, better, worse))}
    return Proof(min(gains), other) if gains else None


def _gain(side: int, better: Sequence[ScoreLines], worse: Sequence[ScoreLines]) -> ProofKind | None:
    """The first big line of the score sheet on which `side` does better, or a rival does worse."""
    lines: tuple[tuple[str, ProofKind, ProofKind], ...] = (
        ("contract", "makes_contract", "sets_contract"),
        ("nil", "saves_nil", "breaks_nil"),
        ("bag_penalty", "avoids_penalty", "forces_penalty"),
    )
    for line, own_gain, rivals_loss in lines:
        for each, (one, other) in enumerate(zip(better, worse, strict=True)):
            change = getattr(one, line) - getattr(other, line)
            if change > 0 if each == side else change < 0:
                return own_gain if each == side else rivals_loss
    return None
