"""A slow, plain solver for the last tricks, to check the bots by. It shares no code with theirs.

It works out the voids, the legal cards and each trick's winner for itself, and leaves only the scoring to the engine.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from engine.cards import SPADES, members, seat_after, suit_of
from engine.scoring import score_hand
from engine.state import State

LOSS, WIN = -1, 1

Hands = tuple[frozenset[int], ...]
Cards = tuple[int, ...]


class Results(NamedTuple):
    """The game's result for the mover's side in one layout: LOSS, WIN, or 0 for neither."""

    best_play: int  # with every other side playing against the mover
    worst: int  # whatever anyone does
    best: int


def game_result(table: State, seat: int, tricks: Cards) -> int:
    places = score_hand(table.standing, table.bids, tricks, table.blind).places
    if places and places[table.sides.of(seat)] > 1:
        return LOSS
    return WIN if places and places.count(1) == 1 else 0


def solve(table: State, seat: int, sample: int | None = None) -> dict[int, list[Results]]:
    """Each legal card's results in every layout, or in a sample of them. `table` shows only the seat's hand."""
    rules = table.standing.rules
    final = cache(lambda tricks: game_result(table, seat, tricks))

    def playable(hand: frozenset[int], trick: Cards, broken: bool) -> list[int]:
        if trick:
            wanted = [card for card in hand if suit_of(card) == suit_of(trick[0])]
        else:
            wanted = [card for card in hand if suit_of(card) != SPADES or broken or rules.spade_lead == "any_time"]
        return wanted or list(hand)

    @cache
    def from_here(hands: Hands, mover: int, trick: Cards, tricks: Cards, broken: bool) -> Results:
        if not hands[mover]:
            return Results(*[final(tricks)] * 3)
        choices = [after(card, hands, mover, trick, tricks, broken) for card in playable(hands[mover], trick, broken)]
        best_play, worst, best = zip(*choices, strict=True)
        return Results((min if mover in rules.sides.opponents(seat) else max)(best_play), min(worst), max(best))

    def after(card: int, hands: Hands, mover: int, trick: Cards, tricks: Cards, broken: bool) -> Results:
        hands, trick = (*hands[:mover], hands[mover] - {card}, *hands[mover + 1 :]), (*trick, card)
        broken = broken or _breaks(trick, rules.spade_lead)
        if len(trick) < 4:
            return from_here(hands, seat_after(mover), trick, tricks, broken)
        winner = seat_after(mover, 1 + _winning_place(trick))
        return from_here(hands, winner, (), tuple(won + (each == winner) for each, won in enumerate(tricks)), broken)

    every, trick, broken = list(_layouts(table, seat)), table.trick.cards, table.spades_broken
    every = every[:: max(len(every) // sample, 1)] if sample else every
    return {
        card: [after(card, hands, seat, trick, table.tricks_won, broken) for hands in every]
        for card in playable(every[0][seat], trick, broken)
    }


def spoilers(results: dict[int, list[Results]]) -> set[int]:
    """The cards that provably spoil the game, in any of the three ways that docs/bots.md lists."""

    def spoils(mine: list[Results], other: list[Results]) -> bool:
        gains = {better.best_play - worse.best_play for better, worse in zip(other, mine, strict=True)}
        worse_with_best_play = min(gains) >= 0 < max(gains)
        misses_a_certain_win = min(each.worst for each in other) == WIN > min(each.worst for each in mine)
        needlessly_certain_loss = max(each.best for each in mine) == LOSS < max(each.best for each in other)
        return worse_with_best_play or misses_a_certain_win or needlessly_certain_loss

    return {card for card in results if any(spoils(results[card], other) for other in results.values())}


def _winning_place(trick: Cards) -> int:
    return trick.index(max(card for card in trick if suit_of(card) in (SPADES, suit_of(trick[0]))))


def _breaks(trick: Cards, spade_lead: str) -> bool:
    return suit_of(trick[-1]) == SPADES and (spade_lead == "after_any_spade" or suit_of(trick[0]) != SPADES)


def _layouts(table: State, seat: int) -> Iterator[Hands]:
    own = frozenset(members(table.hands[seat] or 0))
    unseen = frozenset(members(table.standing.rules.codes.deck)) - own - set(table.plays)
    left, partner, right = (seat_after(seat, places) for places in (1, 2, 3))
    fits = cache(lambda holder, hand: _fits(table, holder, hand))
    passed = _passed_to_partner(table, seat) - set(table.plays)
    for lefts in map(frozenset, combinations(unseen, table.cards_left(left))):
        for partners in map(frozenset, combinations(unseen - lefts, table.cards_left(partner))):
            others = {left: lefts, partner: partners, right: unseen - lefts - partners}
            if passed <= partners and all(fits(holder, hand) for holder, hand in others.items()):
                yield tuple(others.get(holder, own) for holder in range(4))


def _passed_to_partner(table: State, seat: int) -> set[int | None]:
    last_passer = {card: passer for passer, card in zip(table.passers, table.passes, strict=True)}
    return {card for card, passer in last_passer.items() if passer == seat}


def _fits(table: State, holder: int, hand: frozenset[int]) -> bool:
    """Whether a seat that now has this hand could have made its bid and played its cards."""
    rules, suits = table.standing.rules, {suit_of(card) for card in hand}
    spades, broken = sum(suit_of(card) == SPADES for card in hand), rules.spade_lead == "any_time"
    for step, card in enumerate(table.plays):
        number, place = divmod(step, 4)
        trick = table.plays[4 * number : step + 1]
        if seat_after(table.leaders[number], place) == holder:
            spades += suit_of(card) == SPADES
            if suit_of(card) != suit_of(trick[0]) and suit_of(trick[0]) in suits:
                return False
            if not place and suit_of(card) == SPADES and not broken and suits != {SPADES}:
                return False
        broken = broken or _breaks(trick, rules.spade_lead)
    bid = table.bids[holder]
    counted = (rules.bidding == "mirror" and bid >= 0) or (rules.bidding == "whiz" and bid > 0)
    return not counted or spades == bid
