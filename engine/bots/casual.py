"""Casual: a sensible beginner. It counts sure tricks, wins cheaply, saves trumps and ducks once the contract is safe.

It follows the trick and the bids, and notices when a card has become the highest of its suit. It does not track voids,
try to set the opponents or look at the score.
"""

from collections.abc import Callable

from engine.bots.situation import ACE, KING, QUEEN, TEN, Situation, ranks_by_suit
from engine.cards import SPADES, members
from engine.legality import NIL, NO_BID
from engine.scoring import counted_tricks
from engine.view import SeatView

VERSION = "1"

_SEVEN = 5
_USUAL_BID = 3
_NEAR_ENOUGH = 0.25  # a count this close to the next trick is not rounded down

# A plan gives each card a sort key, and the lowest key is played.
_Plan = Callable[[Situation, int], tuple[int, ...]]


def rank(view: SeatView, options: int) -> list[int]:
    if view.table.bidding:
        return _rank_bids(view, options)
    now = Situation(view)
    plan = _plan(now)
    return sorted(members(options), key=lambda card: plan(now, card))


def _rank_bids(view: SeatView, options: int) -> list[int]:
    suits = ranks_by_suit(view.hand)
    partner_bid = view.table.bids[view.seat ^ 2]
    tricks = int(_sure_tricks(suits) + _NEAR_ENOUGH)
    others = sum(_USUAL_BID if bid == NO_BID else bid for seat, bid in enumerate(view.table.bids) if seat != view.seat)
    if others + tricks >= 13:
        tricks -= 1
    tricks = max(1, min(tricks, 13 - partner_bid))
    # A Nil must not leave the partner to bid a high team minimum alone.
    burdens_partner = partner_bid == NO_BID and view.table.standing.rules.min_team_bid > 4
    try_nil = partner_bid != NIL and not burdens_partner and _looks_like_nil(suits)
    return sorted(members(options), key=lambda bid: ((bid == NIL) != try_nil, abs(bid - tricks)))


def _sure_tricks(suits: list[list[int]]) -> float:
    spades = suits[SPADES]
    honours = sum(honour in spades and len(spades) > ACE - honour for honour in (ACE, KING, QUEEN))
    tricks: float = honours + max(0, len(spades) - 3)
    for ranks in suits[:SPADES]:
        tricks += (ACE in ranks) + 0.8 * (KING in ranks and 2 <= len(ranks) <= 5)
        tricks += 0.3 * (QUEEN in ranks and 3 <= len(ranks) <= 4)
        tricks += 0.5 * (len(ranks) <= 1 and len(spades) >= 2)
    return tricks


def _looks_like_nil(suits: list[list[int]]) -> bool:
    """A few low spades, and low cards under every high one."""
    spades = suits[SPADES]
    if len(spades) > 3 or any(rank > TEN for rank in spades):
        return False
    return all(
        rank <= limit for ranks in suits[:SPADES] for rank, limit in zip(ranks, (_SEVEN, TEN, QUEEN), strict=False)
    )


def _plan(now: Situation) -> _Plan:
    bid, rules = now.table.bids[now.seat], now.table.standing.rules.codes
    if now.seat in now.intact_nils or not counted_tricks(bid, 1, rules):
        return _duck
    if now.partner in now.intact_nils:
        return _cover
    needed = now.needed(now.seat)
    for bidder in now.opposing_nils():
        if bidder == now.winner or (bidder in now.to_play and needed < now.tricks_left / 2):
            return _duck
    return _win if needed > 0 else _duck


def _cheapest(card: int) -> tuple[int, int]:
    return card // 13 == SPADES, card % 13


def _duck(now: Situation, card: int) -> tuple[int, ...]:
    """The highest card that loses. Failing that the lowest, or the highest when the trick is ours anyway."""
    if not now.takes(card):
        return 0, card // 13 != SPADES, -(card % 13)
    if now.position == 3:
        return 1, -(card % 13)
    return 1, now.is_top(card), card % 13


def _win(now: Situation, card: int) -> tuple[int, ...]:
    top = now.is_top(card)
    if not now.position:
        held = now.holding(card // 13)
        bares_a_king = not top and held >> (card // 13 * 13 + KING) & 1
        return not top, card // 13 == SPADES, bares_a_king, held.bit_count(), card % 13
    partner_has_it = now.winner == now.partner and (now.position == 3 or now.is_top(now.winning))
    if partner_has_it or not now.takes(card):
        return 1, card // 13 == SPADES, top, card % 13
    if now.position == 3 or top or card // 13 != now.led // 13:
        return 0, 0, card
    if now.position == 2 and now.winner != now.partner:
        return 0, 1, -card
    return 1, card // 13 == SPADES, top, card % 13


def _cover(now: Situation, card: int) -> tuple[int, ...]:
    if not now.position:
        return not now.is_top(card), -(card % 13)
    if now.partner in now.to_play:
        if now.takes(card):
            return 0, -card if card // 13 == now.led // 13 else card
    elif now.winner == now.partner:
        return not now.takes(card), *_cheapest(card)
    return (1, *_win(now, card)) if now.needed(now.seat) > 0 else (1, *_cheapest(card))
