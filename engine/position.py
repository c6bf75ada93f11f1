"""Builds a state from what a caller knows of a hand, and refuses one that no legal game could reach."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.cards import CARD_NAMES, SEAT_NAMES, SPADES, SUIT_NAMES, card_names, mask_of
from engine.errors import IllegalAction, InvalidPosition
from engine.legality import NO_BID
from engine.reducer import check_bid, play_cards
from engine.scoring import Standing
from engine.state import State, new_hand
from engine.unseen import shortage

_UNKNOWN = (None, None, None, None)


def build_state(
    standing: Standing, dealer: int, hands: Mapping[int, Sequence[int]], bids: Mapping[int, int], plays: Sequence[int]
) -> State:
    """`hands` and `bids` are by seat. Each hand is the cards still held, or the 13 dealt."""
    if len(plays) > 52:
        raise InvalidPosition(f"plays has {len(plays)} cards, and a hand has 52.")
    try:
        return _build(standing, dealer, hands, bids, plays)
    except InvalidPosition as fault:
        # An early spade lead shows up as puzzling voids, so name it where it is the whole cause.
        try:
            lenient = standing._replace(rules=replace(standing.rules, spade_lead="any_time"))
            _build(lenient, dealer, hands, bids, plays)
        except InvalidPosition:
            raise fault from None
        raise InvalidPosition(f"{_early_spade_lead(standing, dealer, bids, plays)} {fault}") from None


def _early_spade_lead(standing: Standing, dealer: int, bids: Mapping[int, int], plays: Sequence[int]) -> str:
    for index in range(0, len(plays), 4):
        before = play_cards(_build(standing, dealer, {}, bids, ()), plays[:index])
        if plays[index] // 13 == SPADES and not before.spades_broken:
            break
    return (
        f"{SEAT_NAMES[before.leaders[-1]]} led {CARD_NAMES[plays[index]]} to trick {index // 4 + 1} before spades were "
        "broken, which rules.spade_lead allows only from a hand of nothing but spades."
    )


def _build(
    standing: Standing, dealer: int, hands: Mapping[int, Sequence[int]], bids: Mapping[int, int], plays: Sequence[int]
) -> State:
    try:
        state = new_hand(standing, dealer, _UNKNOWN)._replace(bids=_bids_in_turn(standing, dealer, bids, bool(plays)))
        state = play_cards(state, plays)
    except IllegalAction as error:
        raise InvalidPosition(str(error)) from error

    held: list[int | None] = list(_UNKNOWN)
    for seat, cards in hands.items():
        hand = _still_held(state, seat, cards)
        for other, other_hand in enumerate(held):
            if twice := hand & (other_hand or 0):
                raise InvalidPosition(
                    f"{card_names(twice)[0]} is in the hands of both {SEAT_NAMES[other]} and {SEAT_NAMES[seat]}."
                )
        held[seat] = hand
    state = state._replace(hands=tuple(held))
    if cause := shortage(state):
        raise InvalidPosition(f"No deal fits these plays: {cause}")
    return state


def _bids_in_turn(standing: Standing, dealer: int, bids: Mapping[int, int], play_began: bool) -> tuple[int, ...]:
    made = [NO_BID] * 4
    order = [(dealer + offset) % 4 for offset in range(1, 5)]
    for count, seat in enumerate(order):
        if seat in bids:
            check_bid(bids[seat], seat, made[seat ^ 2], standing.rules)
            made[seat] = bids[seat]
        elif count < len(bids):
            early = next(later for later in order[count:] if later in bids)
            raise InvalidPosition(
                f"{SEAT_NAMES[early]} bid out of turn: {SEAT_NAMES[dealer]} dealt, and {SEAT_NAMES[seat]} has not bid."
            )
        elif play_began:
            raise InvalidPosition(f"Cards were played before {SEAT_NAMES[seat]} had bid.")
    return tuple(made)


def _still_held(state: State, seat: int, cards: Sequence[int]) -> int:
    who, listed, own_plays = SEAT_NAMES[seat], mask_of(cards), state.played[seat]
    if listed.bit_count() != len(cards):
        twice = next(card for index, card in enumerate(cards) if card in cards[:index])
        raise InvalidPosition(f"{CARD_NAMES[twice]} is in {who}'s hand twice.")
    for other, played in enumerate(state.played):
        if other != seat and listed & played:
            name = card_names(listed & played)[0]
            raise InvalidPosition(f"{name} is in {who}'s hand, but {SEAT_NAMES[other]} played it.")

    left = state.cards_left(seat)
    if len(cards) == 13:
        if missing := own_plays & ~listed:
            raise InvalidPosition(f"{who} played {card_names(missing)[0]}, which is not among that seat's 13 cards.")
    elif len(cards) != left:
        expected = "13" if left == 13 else f"the {left} still held, or the 13 dealt"
        raise InvalidPosition(f"{who}'s hand has {len(cards)} cards. Give {expected}.")
    elif listed & own_plays:
        raise InvalidPosition(f"{card_names(listed & own_plays)[0]} is in {who}'s hand, but has been played.")

    hand = listed & ~own_plays
    if revoked := hand & state.voids[seat]:
        card = revoked.bit_length() - 1
        raise InvalidPosition(
            f"{who} holds {CARD_NAMES[card]}, but {_play_that_denied(state, seat, card)} "
            f"is legal only with no {SUIT_NAMES[card // 13]}."
        )
    return hand


def _play_that_denied(state: State, seat: int, card: int) -> str:
    """The first play by which `seat` showed that it had none of the card's suit."""
    opening = new_hand(state.standing, state.dealer, _UNKNOWN)._replace(bids=state.bids)
    index = next(n for n in range(52) if play_cards(opening, state.plays[: n + 1]).voids[seat] >> card & 1)
    return f"playing {CARD_NAMES[state.plays[index]]} to trick {index // 4 + 1}"
