"""Builds a state from what a caller knows of a hand, and refuses one that no legal game could reach."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from engine.bidding import look, make_bids
from engine.cards import PRINTED_NAMES, SEAT_NAMES, SPADES, SUIT_NAMES, card_names, mask_of, suit_of
from engine.errors import IllegalAction, InvalidPosition
from engine.legality import NO_BID
from engine.passing import pass_card
from engine.reducer import play_cards
from engine.scoring import Standing
from engine.state import State, new_hand
from engine.unseen import shortage

_UNKNOWN = (None, None, None, None)


def build_state(
    standing: Standing,
    dealer: int,
    hands: Mapping[int, Sequence[int]],
    bids: Mapping[int, int],
    plays: Sequence[int],
    blind: Collection[int] = (),
    looked: Collection[int] = (),
    passes: Sequence[int | None] = (),
) -> State:
    """`hands` and `bids` are by seat. Each hand is the cards held now, or the 13 held at the first lead."""
    if len(plays) > 52:
        raise InvalidPosition(f"plays has {len(plays)} cards, and a hand has 52.")
    deck = standing.rules.cards
    hands, plays = {seat: deck.own_all(cards) for seat, cards in hands.items()}, deck.own_all(plays)
    try:
        opening = _with_bids(new_hand(standing, dealer, _UNKNOWN), bids, blind, looked)
        if passes:
            opening = _with_passes(opening, [None if card is None else deck.own(card) for card in passes])
    except IllegalAction as error:
        raise InvalidPosition(str(error)) from error
    if plays and (opening.bidding or opening.passing):
        verb = "bid" if opening.bidding else "passed"
        raise InvalidPosition(f"Cards were played before {SEAT_NAMES[opening.turn or 0]} had {verb}.")
    try:
        return _with_cards(opening, hands, plays)
    except InvalidPosition as fault:
        # A spade led too early implies that its leader had no other suit, which gives a confusing error later on.
        # If allowing such leads makes the position valid, name that lead as the cause.
        try:
            lenient = standing._replace(rules=replace(standing.rules, spade_lead="any_time"))
            _with_cards(opening._replace(standing=lenient), hands, plays)
        except InvalidPosition:
            raise fault from None
        raise InvalidPosition(f"{_early_spade_lead(opening, plays)} {fault}") from None


def _with_bids(new: State, bids: Mapping[int, int], blind: Collection[int], looked: Collection[int]) -> State:
    state = make_bids(new, bids, blind)
    if not (blind or looked or NO_BID in state.bids):
        return state
    mover = state.turn or 0
    if early := [seat for seat in bids if state.bids[seat] == NO_BID]:
        first = min(early, key=state.bidding_order.index)
        raise InvalidPosition(
            f"{SEAT_NAMES[first]} bid out of turn: {SEAT_NAMES[new.dealer]} dealt, and {SEAT_NAMES[mover]} has not bid."
        )
    for seat in blind:
        if seat not in bids or seat in looked:
            cause = "has looked" if seat in looked else "has not bid"
            raise InvalidPosition(f"blind lists {SEAT_NAMES[seat]}, who {cause}.")
    for seat in looked:
        if state.is_face_down(seat) and seat != mover:
            raise InvalidPosition(f"{SEAT_NAMES[seat]} looked out of turn: {SEAT_NAMES[mover]} has not bid.")
        if state.is_face_down(seat) or not state.had_blind_choice(seat):
            state = look(state, seat)
    return state


def _with_passes(state: State, passes: Sequence[int | None]) -> State:
    passers = state.passers
    if len(passes) > len(passers):
        due = "the bidding is not over" if state.bidding else f"these bids and rules call for {len(passers)}"
        raise InvalidPosition(f"passes has {len(passes)} cards, and {due}.")
    for seat, card in zip(passers, passes, strict=False):
        state = pass_card(state, seat, card)
    return state


def _early_spade_lead(opening: State, plays: Sequence[int]) -> str:
    for index in range(0, len(plays), 4):
        before = play_cards(opening, plays[:index])
        if suit_of(plays[index]) == SPADES and not before.spades_broken:
            break
    return (
        f"{SEAT_NAMES[before.leaders[-1]]} led {PRINTED_NAMES[plays[index]]} to trick {index // 4 + 1} before spades "
        "were broken, which rules.spade_lead allows only from a hand of nothing but spades."
    )


def _with_cards(opening: State, hands: Mapping[int, Sequence[int]], plays: Sequence[int]) -> State:
    try:
        state = play_cards(opening, plays)
    except IllegalAction as error:
        raise InvalidPosition(str(error)) from error

    held: list[int | None] = list(_UNKNOWN)
    for seat, cards in hands.items():
        if not cards and state.is_face_down(seat):
            continue
        hand = _still_held(opening, state, seat, cards)
        for other, other_hand in enumerate(held):
            if twice := hand & (other_hand or 0):
                raise InvalidPosition(
                    f"{card_names(twice)[0]} is in the hands of both {SEAT_NAMES[other]} and {SEAT_NAMES[seat]}."
                )
        held[seat] = hand
    state = state._replace(hands=tuple(held))
    if cause := shortage(state):
        raise InvalidPosition(f"No deal fits {'these plays' if plays else 'this position'}: {cause}")
    return state


def _still_held(opening: State, state: State, seat: int, cards: Sequence[int]) -> int:
    who, listed, own_plays = SEAT_NAMES[seat], mask_of(cards), state.played[seat]
    if listed.bit_count() != len(cards):
        twice = next(card for index, card in enumerate(cards) if card in cards[:index])
        raise InvalidPosition(f"{PRINTED_NAMES[twice]} is in {who}'s hand twice.")
    for other, played in enumerate(state.played):
        if other != seat and listed & played:
            name = card_names(listed & played)[0]
            raise InvalidPosition(f"{name} is in {who}'s hand, but {SEAT_NAMES[other]} played it.")

    left = state.cards_left(seat)
    if len(cards) == 13 and not state.passing:
        if missing := own_plays & ~listed:
            raise InvalidPosition(f"{who} played {card_names(missing)[0]}, which is not among that seat's 13 cards.")
    elif len(cards) != left:
        whole = "held at the first lead" if state.passes else "dealt"
        expected = f"the {left} still held, or the 13 {whole}" if own_plays else str(left)
        raise InvalidPosition(f"{who}'s hand has {len(cards)} cards. Give {expected}.")
    elif listed & own_plays:
        raise InvalidPosition(f"{card_names(listed & own_plays)[0]} is in {who}'s hand, but has been played.")

    hand = listed & ~own_plays
    if revoked := hand & state.voids[seat]:
        card = revoked.bit_length() - 1
        raise InvalidPosition(
            f"{who} holds {PRINTED_NAMES[card]}, but {_play_that_denied(opening, state, seat, card)} "
            f"is legal only with no {SUIT_NAMES[suit_of(card)]}."
        )
    return hand


def _play_that_denied(opening: State, state: State, seat: int, card: int) -> str:
    """The first play by which `seat` showed that it had none of the card's suit."""
    index = next(n for n in range(52) if play_cards(opening, state.plays[: n + 1]).voids[seat] >> card & 1)
    return f"playing {PRINTED_NAMES[state.plays[index]]} to trick {index // 4 + 1}"
