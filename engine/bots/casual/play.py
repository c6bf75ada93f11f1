"""Casual's card: it picks a plan for the trick, to win, to duck or to cover a Nil, and follows it."""

from collections.abc import Callable

from engine.bots.situation import KING, Situation, situation_of
from engine.cards import SPADES, members, rank_of, suit_mask, suit_of
from engine.legality import beats
from engine.view import SeatView

# A plan gives each card a sort key, and the lowest key is played.
_Plan = Callable[[Situation, int], tuple[int, ...]]


def rank_cards(view: SeatView, options: int) -> list[int]:
    now = situation_of(view)
    plan = _plan(now)
    return sorted(members(options), key=lambda card: plan(now, card))


def _plan(now: Situation) -> _Plan:
    if now.seat in now.intact_nils or not now.tricks_count(now.seat):
        return _duck
    if now.partner in now.intact_nils:
        return _cover
    if any(map(now.plays_for_game, (now.winner, *now.to_play))):
        return _win  # stopping them matters more than bags
    needed = now.needed(now.seat)
    for bidder in now.opposing_nils():
        if bidder == now.winner or (bidder in now.to_play and needed < now.tricks_left / 2):
            return _duck
    return _win if needed > now.certain_tricks() or _sweep_is_on(now) else _duck


def _sweep_is_on(now: Situation) -> bool:
    """Whether the side can still win the game by taking every trick."""
    return bool(now.rules.boston_wins) and not any(now.table.tricks_won[seat] for seat in now.opponents)


def _cheapest(card: int) -> tuple[int, int]:
    return suit_of(card) == SPADES, rank_of(card)


def _is_winner(now: Situation, card: int) -> bool:
    """Whether the opponents hold no higher card of the suit, going by the cards played and passed, and by the bids."""
    higher = now.unseen_above(card)
    return not any(higher & ~now.ruled_out[seat] for seat in now.opponents)


def _passed_a_loser(now: Situation, suit: int, best: int) -> bool:
    """Whether the partner holds a passed card with which to follow suit under `best`."""
    return any(not beats(card, best) for card in members(suit_mask(suit, now.known[now.across])))


def _duck(now: Situation, card: int) -> tuple[int, ...]:
    """The highest card that loses. Failing that the lowest, or the highest when the trick is ours anyway."""
    if not now.takes(card):
        return 0, suit_of(card) != SPADES, -rank_of(card)
    if now.position == 3:
        return 1, -rank_of(card)
    return 1, now.is_top(card), rank_of(card)


def _win(now: Situation, card: int) -> tuple[int, ...]:
    """Lead a winner, or else low from a short suit. Win as cheaply as is safe, and otherwise play low."""
    top, suit = _is_winner(now, card), suit_of(card)
    if not now.position:
        held = now.holding(suit)
        exposes_a_king = not top and KING in map(rank_of, members(held))
        return not top, suit == SPADES, exposes_a_king, held.bit_count(), rank_of(card)
    partner_has_it = now.winner == now.partner and (now.position == 3 or _is_winner(now, now.winning))
    if partner_has_it or not now.takes(card):
        return 1, suit == SPADES, top, rank_of(card)
    if now.position == 3 or top or suit != suit_of(now.led):
        return 0, 0, card
    if now.position == 2 and now.winner != now.partner:
        return 0, 1, -card
    return 1, suit == SPADES, top, rank_of(card)


def _cover(now: Situation, card: int) -> tuple[int, ...]:
    """Play high before the partner's Nil, and overtake it afterwards. If it is safe, play for the contract."""
    if not now.position:
        return not now.is_top(card), not _passed_a_loser(now, suit_of(card), card), -rank_of(card)
    if now.partner in now.to_play:
        if now.takes(card) and not _passed_a_loser(now, suit_of(now.led), now.winning):
            return 0, -card if suit_of(card) == suit_of(now.led) else card
    elif now.winner == now.partner:
        return not now.takes(card), *_cheapest(card)
    return (1, *_win(now, card)) if now.needed(now.seat) > 0 else (1, *_cheapest(card))
