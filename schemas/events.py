"""The engine's events as JSON. A hosted game's events add to these."""

from typing import assert_never

from engine import events
from engine.cards import PRINTED_NAMES, SEATS, card_names
from engine.sides import sides_of
from schemas.base import Answer, Json
from schemas.fields import Flag, Object, Tag, Whole
from schemas.scores import HandResultAnswer, result_json
from schemas.sides import (
    Places,
    Side,
    SideNumbers,
    by_side,
    places_json,
    side_json,
)
from schemas.states import hands_json, trick_json
from schemas.words import BidNumber, BySeat, Card, Cards, EndReason, Hands, Seat


class DealtEvent(Answer):
    type = Tag("dealt")
    hand_number = Whole(1)
    dealer = Seat()
    hands = Hands(doc="Only the viewer's own, and not that while it is face down.")


class BidEvent(Answer):
    type = Tag("bid")
    seat = Seat()
    bid = BidNumber()
    blind = Flag(optional=True, doc="Present for Blind Nil.")


class LookedEvent(Answer):
    """A face-down hand turned up: by a look, by its Blind Nil, or because the choice lapsed."""

    type = Tag("looked")
    seat = Seat()
    cards = Cards(optional=True, doc="For that seat alone.")


class PassedEvent(Answer):
    type = Tag("passed")
    seat = Seat()
    card = Card(optional=True, doc="Shown only to the passer and their partner.")


class PlayedEvent(Answer):
    type = Tag("played")
    seat = Seat()
    card = Card()


class TrickWonEvent(Answer):
    type = Tag("trick_won")
    seat = Seat()
    cards = BySeat(Card(), complete=True)


class HandScoredEvent(Answer):
    type = Tag("hand_scored")
    hand_number = Whole(1)
    result = Object(HandResultAnswer)


class GameOverEvent(Answer):
    type = Tag("game_over")
    winner = Side(allow_none=True, doc="Null for a draw.")
    end_reason = EndReason()
    scores = SideNumbers()
    places = Places()


def event_json(event: events.Event) -> Json:
    """Shows every card that the event holds: filter it with `engine.view` first."""
    match event:
        case events.Played(seat, card):
            return {"type": "played", "seat": SEATS[seat], "card": PRINTED_NAMES[card]}
        case events.TrickWon(seat, trick):
            return {"type": "trick_won", "seat": SEATS[seat], "cards": trick_json(trick)["cards"]}
        case events.BidMade(seat, bid, blind):
            return {"type": "bid", "seat": SEATS[seat], "bid": bid} | ({"blind": True} if blind else {})
        case events.Looked(seat, cards):
            return {"type": "looked", "seat": SEATS[seat]} | ({} if cards is None else {"cards": card_names(cards)})
        case events.Passed(seat, passed):
            return {"type": "passed", "seat": SEATS[seat]} | ({} if passed is None else {"card": PRINTED_NAMES[passed]})
        case events.Dealt(hand_number, dealer, hands):
            return {"type": "dealt", "hand_number": hand_number, "dealer": SEATS[dealer], "hands": hands_json(hands)}
        case events.HandScored(hand_number, result):
            return {"type": "hand_scored", "hand_number": hand_number, "result": result_json(result)}
        case events.GameOver(winner, reason, scores):
            shown = {"winner": side_json(winner, sides_of(scores)), "end_reason": reason, "scores": by_side(scores)}
            return {"type": "game_over", **shown, **places_json(event.places)}
    assert_never(event)
