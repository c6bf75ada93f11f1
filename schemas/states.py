"""Reads positions, and writes states. Every hand in a state is written, so filter it with `engine.view` first."""

from typing import Any, get_args

from marshmallow import ValidationError, post_load

from engine.cards import PRINTED_NAMES, SEATS, card_names, seat_after
from engine.decks import STANDARD, Deck
from engine.errors import CardNotInDeck
from engine.position import build_state
from engine.state import Phase, State, Trick
from schemas.actions import Move, action_json
from schemas.base import Answer, Json
from schemas.fields import Choice, Flag, Items, Object, Whole
from schemas.scores import (
    HandResultAnswer,
    StandingAnswer,
    StandingInput,
    bids_json,
    by_seat,
    read_standing,
    result_json,
    seats_json,
    standing_json,
)
from schemas.sides import (
    Places,
    Side,
    places_json,
    side_json,
)
from schemas.words import BidNumber, BySeat, Card, Cards, EndReason, Hands, Passes, Seat, Seats

_BLIND = "The seats whose Nil is blind."
_LOOKED = "The seats that looked at their face-down cards, and so declined Blind Nil."
_PASSES = "The cards passed, in order, with null for one that the caller did not see."


class PositionInput(StandingInput):
    """One hand in progress, as far as the caller knows it."""

    dealer = Seat(required=True)
    hands = Hands(
        required=True,
        doc="For one to four seats, the cards held now or the 13 held at the first lead. "
        "It may be empty while the caller's cards are face down.",
    )
    bids = BySeat(BidNumber(), doc="The bids made so far.")
    plays = Cards(doc="Every card played in this hand, in order.")
    blind = Seats(doc=_BLIND)
    looked = Seats(doc=f"{_LOOKED} Those that have since bid may be left out.")
    passes = Passes(doc=_PASSES)

    @post_load
    def _to_state(self, data: Json, **_options: Any) -> State:
        standing = read_standing(data)
        given = data.get("plays", ()), data.get("blind", ()), data.get("looked", ()), data.get("passes", ())
        try:
            state = build_state(standing, data["dealer"], data["hands"], data.get("bids", {}), *given)
        except CardNotInDeck:
            raise _card_outside(standing.rules.cards, data) from None
        if not data["hands"] and not state.face_down:
            raise ValidationError({"hands": ["Give the cards of at least one seat."]})
        return state


def _card_outside(deck: Deck, position: Json) -> ValidationError:
    """Names the field of each card that the deck leaves out."""
    lists = {f"hands.{SEATS[seat]}": cards for seat, cards in position["hands"].items()}
    lists |= {name: position.get(name, ()) for name in ("passes", "plays")}
    found = {}
    for path, cards in lists.items():
        for index, card in enumerate(cards):
            try:
                if card is not None:
                    deck.own(card)
            except CardNotInDeck as error:
                found[f"{path}.{index}"] = [str(error)]
    return ValidationError(found)


class PositionAnswer(StandingAnswer):
    """One hand in progress. Send it back as the `position` of a stateless route."""

    dealer = Seat()
    hands = Hands(doc="The cards still held, for the seats that the caller may see.")
    bids = BySeat(BidNumber(), doc="The bids made so far.")
    plays = Cards(doc="Every card played in this hand, in order.")
    blind = Seats(optional=True, doc=f"{_BLIND} This and the next two are present under variant rules.")
    looked = Seats(optional=True, doc=_LOOKED)
    passes = Passes(optional=True, doc=_PASSES)


class TrickAnswer(Answer):
    leader = Seat()
    cards = BySeat(Card(), doc="The cards played so far.")
    winner = Seat(allow_none=True, doc="Who took the trick or is taking it so far; null before the lead.")


class NextDealAnswer(StandingAnswer):
    """A ready body for `POST /v1/deal`."""

    dealer = Seat()


class TableAnswer(Answer):
    """What a state and a hosted game's view have in common."""

    position = Object(PositionAnswer)
    phase = Choice(get_args(Phase), name="Phase")
    turn = Seat(allow_none=True, doc="Null once the hand is over.")
    legal_actions = Items(Move(), allow_none=True, doc="Null when they depend on a hand that is not known.")
    trick = Object(TrickAnswer, allow_none=True, doc="The trick in progress; null unless the phase is `playing`.")
    last_trick = Object(TrickAnswer, allow_none=True, doc="The latest finished trick of this hand.")
    tricks_won = BySeat(Whole(0, 13), complete=True)
    spades_broken = Flag()
    winner = Side(allow_none=True, doc="Null until the game is over, and for a draw.")
    end_reason = EndReason(allow_none=True)
    places = Places()
    passes_left = Whole(1, 4, optional=True, doc="While passing: how many cards the mover has yet to pass.")
    face_down = Seats(optional=True, doc="Under `blind_nil`: the seats that have not seen their cards.")
    trumps = Cards(optional=True, doc="With a joker deck: every trump, best first.")
    result = Object(HandResultAnswer, optional=True, doc="Present once the hand is over.")


class StateAnswer(TableAnswer):
    """A position, with all that follows from it."""

    next_deal = Object(NextDealAnswer, optional=True, doc="Present once the hand is over, unless the game is too.")


def hands_json(hands: tuple[int | None, ...]) -> Json:
    return {SEATS[seat]: card_names(hand) for seat, hand in enumerate(hands) if hand is not None}


def position_json(state: State) -> Json:
    shown = {
        "dealer": SEATS[state.dealer],
        "hands": hands_json(state.hands),
        "bids": bids_json(state.bids),
        "plays": [PRINTED_NAMES[card] for card in state.plays],
        **standing_json(state.standing),
    }
    if state.standing.rules.is_variant:
        shown |= {"blind": seats_json(state.blind), "looked": seats_json(state.looked), "passes": passes_json(state)}
    return shown


def passes_json(state: State) -> list[str | None]:
    return [None if card is None else PRINTED_NAMES[card] for card in state.passes]


def trick_json(trick: Trick) -> Json:
    return {
        "leader": SEATS[trick.leader],
        "cards": {SEATS[seat]: PRINTED_NAMES[card] for seat, card in trick.by_seat().items()},
        "winner": SEATS[trick.winning()[0]] if trick.cards else None,
    }


def table_json(state: State) -> Json:
    """A state without `next_deal`."""
    phase, turn, result = state.phase, state.turn, state.result
    legal, last_trick = state.legal_actions(), state.last_trick
    shown = {
        "position": position_json(state),
        "phase": phase,
        "turn": None if turn is None else SEATS[turn],
        "legal_actions": None if legal is None else [action_json(action) for action in legal],
        "trick": trick_json(state.trick) if phase == "playing" else None,
        "last_trick": trick_json(last_trick) if last_trick else None,
        "tricks_won": by_seat(state.tricks_won),
        "spades_broken": state.spades_broken,
        "winner": side_json(result.winner, state.sides) if result else None,
        "end_reason": result.end_reason if result else None,
    }
    if result:
        shown |= {"result": result_json(result), **places_json(result.places)}
    return shown | _variant_json(state) if state.standing.rules.is_variant else shown


def _variant_json(state: State) -> Json:
    rules = state.standing.rules
    shown: Json = {"passes_left": state.passes_left} if state.passing else {}
    if rules.blind_nil:
        shown["face_down"] = seats_json(state.face_down)
    if rules.cards != STANDARD:
        shown["trumps"] = card_names(rules.cards.trumps)
    return shown


def state_json(state: State) -> Json:
    shown = table_json(state)
    if (result := state.result) and not result.end_reason:
        shown["next_deal"] = {"dealer": SEATS[seat_after(state.dealer)], **standing_json(result.after)}
    return shown
