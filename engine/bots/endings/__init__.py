"""Exact endings: the last tricks, worked out in every layout of the unseen cards that the mover cannot rule out."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from operator import ge
from typing import Literal

from engine.bots.decision import Proof
from engine.bots.endings import minimax
from engine.bots.endings.layouts import layouts
from engine.bots.endings.outcomes import LOST, WON, Outcome, Worth, hand_result, outcomes_by_tricks
from engine.bots.situation import situation_of
from engine.cards import mask_of, members, seat_after, suit_of
from engine.scoring import ScoreLines
from engine.view import SeatView

__all__ = ["MOST_TRICKS", "Ending", "Worth", "solve", "warm"]

MOST_TRICKS = 3
_MOST_TRICKS_UNCOMPILED = 2
# Who plays for the mover's side, as a mask of seats counted from the mover.
_NOBODY, _MOVER, _PARTNERS, _EVERYBODY = 0b0000, 0b0001, 0b0101, 0b1111
_NO_SUCH_TRICKS = -1
_NO_WISHES = array("q")

_ProofKind = Literal["wins_game", "only_hope", "better_result", "more_points"]


def solve(view: SeatView, tricks: int = MOST_TRICKS) -> "Ending | None":
    """None unless the mover has a choice of cards within the last so many tricks. Three need Numba."""
    return Ending(view) if 1 < view.hand.bit_count() <= tricks and view.legal.bit_count() > 1 else None


def warm() -> None:
    from engine.bots.endings import compiled

    compiled.warm()


class Ending:
    """One position's layouts, and the outcome of each card in them."""

    def __init__(self, view: SeatView) -> None:
        self._now = now = situation_of(view)
        self._cards = members(view.legal)
        winner = seat_after(now.winner, -now.seat)
        self._start = minimax.Opening(
            now.hand, now.position, now.led, winner, now.winning, now.table.spades_broken, now.rules.spade_lead
        )
        by_tricks = outcomes_by_tricks(now)
        # The search compares outcomes by their places in this order.
        self._order = sorted(set(by_tricks.values()), key=lambda outcome: (outcome.worth(), outcome))
        self._places = array("q", [_NO_SUCH_TRICKS]) * (max(by_tricks) + 1)
        for taken, outcome in by_tricks.items():
            self._places[taken] = self._order.index(outcome)
        self._wishes = _wishes(self._order, now.rules.side_count)

    @cached_property
    def _layouts(self) -> Sequence[int]:
        return layouts(self._now)

    def outcomes(self) -> dict[int, list[Worth]]:
        """For each legal card, what best play by all comes to in each layout."""
        return {card: [self._order[place].worth() for place in self._best_play(card)] for card in self._cards}

    def scored(self, card: int) -> list[tuple[ScoreLines, ...]]:
        """Each side's lines on the score sheet after best play from this card, in each layout."""
        places = self._best_play(card)
        lines = {place: hand_result(self._now, self._places.index(place)).lines for place in set(places)}
        return [lines[place] for place in places]

    def unbeaten(self) -> tuple[int, dict[int, Proof]]:
        """The mask of the cards that no other beats, and the proof for each of them that beats another.

        One card beats another if it is never worse and sometimes better. The game's result is compared first, and then
        the lead over each rival: which of three rivals to hurt is a judgement, and no proof.
        """
        if len(self._order) == 1 or self._cards_are_equals():
            return mask_of(self._cards), {}
        # Most layouts come to the same as some other, and one of each kind is enough.
        kinds = set(zip(*(self._best_play(card) for card in self._cards), strict=True))
        outcomes = {card: [self._order[kind[at]] for kind in kinds] for at, card in enumerate(self._cards)}
        results = {card: [outcome.results[0] for outcome in each] for card, each in outcomes.items()}
        proofs: dict[int, Proof] = {}

        def best(measures: Mapping[int, Sequence[int] | Sequence[Worth]], kind: _ProofKind) -> list[int]:
            beaten = {
                card: [other for other in measures if _beats(measures[card], measures[other])] for card in measures
            }
            kept = [card for card in measures if not any(card in others for others in beaten.values())]
            for card in kept:
                if beaten[card]:
                    proofs.setdefault(card, Proof(kind, beaten[card][0]))
            return kept

        wins = any(set(each) == {WON} for each in results.values())
        cards = best(results, "wins_game" if wins else "better_result")
        # Players who cannot see the cards may miss the best play. So among wins take one that needs no help from the
        # partner, or from anyone, and among losses one that an opponent's slip could turn.
        if wins:
            for helpers in (_MOVER, _NOBODY):
                cards = best({card: [min(self._results(card, helpers)) == WON] for card in cards}, "wins_game")
        elif all(set(each) == {LOST} for each in results.values()):
            cards = best({card: [max(self._results(card, _EVERYBODY)) > LOST] for card in cards}, "only_hope")
        leads = {card: [lead for each in outcomes[card] for lead in each.against_each_rival()] for card in cards}
        cards = best(leads, "more_points")
        return mask_of(cards), {card: proofs[card] for card in cards if card in proofs}

    def _cards_are_equals(self) -> bool:
        """Whether the legal cards are of one suit, with no other card that is still in play between them."""
        lowest, highest = self._cards[0], self._cards[-1]
        in_play = self._now.unseen | mask_of(self._now.table.trick.cards)
        return suit_of(lowest) == suit_of(highest) and not in_play & (1 << highest) - (1 << lowest)

    def _results(self, card: int, helpers: int) -> Iterable[int]:
        return (self._order[place].results[0] for place in set(self._play(card, helpers)))

    def _best_play(self, card: int) -> list[int]:
        return self._play(card, _PARTNERS, self._wishes)

    def _play(self, card: int, helpers: int, wishes: Sequence[int] = _NO_WISHES) -> list[int]:
        return _search(self._now.tricks_left)(self._start, card, self._layouts, self._places, helpers, wishes)


def _wishes(order: Sequence[Outcome], side_count: int) -> Sequence[int]:
    """How each seat ranks the outcomes. Of two that are the same to a rival, it picks the worse for the mover.

    Two sides want opposite things, so they need no such table.
    """
    if side_count == 2:
        return _NO_WISHES
    wishes = array("q", [0]) * (4 * len(order))
    for seat in range(4):
        worths = [outcome.worth(seat) for outcome in order]
        # The sort is stable, so among equals the lowest place comes last, and ranks highest.
        for rank, place in enumerate(sorted(range(len(order) - 1, -1, -1), key=worths.__getitem__)):
            wishes[4 * place + seat] = rank
    return wishes


def _beats(one: Sequence[int] | Sequence[Worth], other: Sequence[int] | Sequence[Worth]) -> bool:
    return one != other and all(map(ge, one, other))


def _search(tricks: int) -> Callable[..., list[int]]:
    if tricks <= _MOST_TRICKS_UNCOMPILED:
        return minimax.best_play
    from engine.bots.endings import compiled

    return compiled.best_play
