"""Regular's card: the one that gains most on this trick for what it gives up on later ones.

Values are in tricks until they are multiplied by what a trick, or a broken Nil, is worth in this game.
The weights come from matches between variants of this player.
"""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from engine.bots.regular.nils import opponents_risk, own_risk, partners_risk
from engine.bots.regular.odds import can_beat, can_trump, height, promises
from engine.bots.regular.race import likelihoods, worth
from engine.bots.situation import Situation
from engine.cards import SPADES, TRUMPS, members, rank_of, suit_of, team_of
from engine.legality import NIL
from engine.scoring import Standing
from engine.view import SeatView


class _Stakes(NamedTuple):
    by_tricks: list[float]  # the hand's worth for each number of tricks that the team may end with
    nils: dict[int, float]  # what the team gains if that seat's intact Nil is broken


def card_values(view: SeatView, options: int) -> dict[int, float]:
    now = Situation(view)
    if now.seat in now.intact_nils:
        return {card: -own_risk(now, card) for card in members(options)}

    later: dict[int, float] = {}
    for suit in range(4):
        if held := now.holding(suit):
            later |= promises(now, suit, held)
    stakes = _stakes_now(now, 0)
    outlook = _outlook(now, sum(later.values()))
    team_trick = own_trick = sum(
        chance * (stakes.by_tricks[end + 1] - stakes.by_tricks[end]) for end, chance in outlook
    )
    if now.table.bids[now.seat] == NIL:
        # The tricks of a broken Nil may not count toward the contract.
        with_one_more = _stakes_now(now, 1).by_tricks
        own_trick = sum(chance * (with_one_more[end + 1] - stakes.by_tricks[end]) for end, chance in outlook)

    values = {}
    if_lost = _winners(now, members(losers)[0]) if (losers := options & ~now.takers) else (0, 0)
    for card in members(options):
        mine, partners = _winners(now, card) if now.takes(card) else if_lost
        future = _for_tricks(now, card, later) if own_trick > 0 else _against_bags(now, card, later)
        value = own_trick * (mine + future) + team_trick * partners
        for seat, stake in stakes.nils.items():
            if seat == now.partner:
                value += stake * partners_risk(now, card)
            else:
                # Winning the trick brings the lead, from which to attack.
                value += stake * (opponents_risk(now, card, seat) + 0.028 * mine)
        values[card] = value
    return values


def _stakes_now(now: Situation, own_extra: int) -> _Stakes:
    table = now.table
    nil_tricks = [won if bid == NIL else 0 for bid, won in zip(table.bids, table.tricks_won, strict=True)]
    nil_tricks[now.seat] += own_extra
    return _stakes(table.standing, table.bids, team_of(now.seat), tuple(nil_tricks), table.blind)


@lru_cache(maxsize=2048)
def _stakes(
    before: Standing, bids: tuple[int, ...], team: int, nil_tricks: tuple[int, ...], blind: tuple[int, ...]
) -> _Stakes:
    by_tricks = [worth(before, bids, team, taken, nil_tricks, blind) for taken in range(14)]
    likely = min(max((14 + sum(bids[team::2]) - sum(bids[1 - team :: 2])) // 2, 1), 12)
    nils = {}
    for seat in range(4):
        if bids[seat] == NIL and not nil_tricks[seat]:
            broken = (*nil_tricks[:seat], 1, *nil_tricks[seat + 1 :])
            nils[seat] = worth(before, bids, team, likely, broken, blind) - by_tricks[likely]
    return _Stakes(by_tricks, nils)


def _outlook(now: Situation, own_tricks: float) -> list[tuple[int, float]]:
    """The totals that the team may end with if it loses this trick, each with its chance."""
    bids, won, left = now.table.bids, now.table.tricks_won, now.tricks_left
    claims = [
        0.02 if bids[seat] == NIL else 0.27 * left + max(bids[seat] - won[seat], 0)
        for seat in (now.partner, now.left, now.right)
    ]
    more = own_tricks + (left - own_tricks) * claims[0] / sum(claims) - 0.64
    certain = min(now.certain_tricks(), left - 1)
    least = won[now.seat] + won[now.partner] + certain
    counts = likelihoods(more - certain, 0.47 * sqrt(left - certain), left - 1 - certain)
    return [(least + count, chance) for count, chance in counts]


def _winners(now: Situation, card: int) -> tuple[float, float]:
    """The chances that this trick goes to the mover, and to its partner."""
    suit, best = now.suit_led(card), now.best_after(card)
    holds, partner_beats = 1.0, 0.0
    for seat in now.to_play:
        if seat in now.intact_nils:
            continue
        if seat == now.partner:
            partner_beats = can_beat(now, seat, suit, best)
        else:
            holds *= 1 - can_beat(now, seat, suit, best)
    # When both sides can go higher, each is as likely to have the top card.
    contested = (1 - holds) * partner_beats / 2
    if best == card:
        return holds, contested
    return 0, contested + holds * (1 if now.winner == now.partner else partner_beats)


def _for_tricks(now: Situation, card: int, later: dict[int, float]) -> float:
    """What playing the card does to the team's later tricks, when it wants them."""
    suit = suit_of(card)
    held = now.holding(suit)
    top = held.bit_length() - 1
    shortness = 1 / held.bit_count() if now.holding(SPADES) else 0
    change = -0.72 * later[card] - 0.004 * rank_of(card)

    if not now.position:
        if now.is_top(card):
            change += 0.08
        elif card != top:
            change -= 0.3 * later[top]  # leading away from an honour
        if suit == SPADES:
            return change - 0.03 + 0.19 * (held.bit_count() - (now.unseen & TRUMPS).bit_count() / 3)
        if now.table.bids[now.partner] != NIL:
            change += 0.3 * can_trump(now, now.partner, suit)
        return change + 0.43 * shortness - 0.4 * (can_trump(now, now.left, suit) + can_trump(now, now.right, suit))

    if suit != suit_of(now.led):
        if card != top:
            change -= 0.38 * (later[top] - promises(now, suit, held ^ 1 << card)[top])  # losing a guard
        return change + (0.16 * now.takes(card) if suit == SPADES else 0.25 * shortness)
    if now.position == 1 and now.takes(card) and not now.is_top(card):
        change -= 0.23 * height(now, card)  # second hand low
    return change


def _against_bags(now: Situation, card: int, later: dict[int, float]) -> float:
    """What playing the card does to the team's later tricks, when it wants none."""
    suit = suit_of(card)
    change = -0.45 * later[card] - 0.3 * height(now, card)
    if suit not in (SPADES, now.suit_led(card)):
        change -= 0.28 / now.holding(suit).bit_count()  # a void makes room for more discards
    return change
