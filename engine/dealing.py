"""Shuffles and deals."""

import random
from functools import cache

from engine.cards import DECK, mask_of, members, seat_after
from engine.scoring import Standing
from engine.state import State, new_hand


@cache
def _cards_of(deck: int) -> tuple[int, ...]:
    return tuple(members(deck))


def shuffled_hands(seed: int | str | None, hand_number: int, deck: int = DECK) -> tuple[int, ...]:
    """Four hands by seat. A seed fixes every hand of a game; None uses the operating system's randomness."""
    source = random.SystemRandom() if seed is None else random.Random(f"deal/{seed}/{hand_number}")
    # Python keeps `random()` the same across versions, and makes no such promise for `shuffle`.
    cards = sorted(_cards_of(deck), key=lambda _card: source.random())
    return tuple(mask_of(cards[13 * seat : 13 * seat + 13]) for seat in range(4))


def deal(standing: Standing, dealer: int, seed: int | str | None) -> State:
    return new_hand(standing, dealer, shuffled_hands(seed, standing.hand_number, standing.rules.codes.deck))


def deal_next(finished: State, seed: int | str | None) -> State | None:
    """The hand that follows a finished one, or None if the game is over."""
    result = finished.result
    if result is None:
        raise ValueError("The hand is not over.")
    return None if result.end_reason else deal(result.after, seat_after(finished.dealer), seed)
