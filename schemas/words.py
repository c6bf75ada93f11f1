"""Fields for the words of the game. They read every spelling that people use, and give the engine's integers."""

import unicodedata
from typing import Any, TypeVar

from marshmallow import ValidationError
from marshmallow.fields import Field

from engine.bots import LEVELS
from engine.cards import PRINTED_NAMES, SEATS
from engine.errors import MalformedInput
from engine.legality import NIL
from engine.notation import parse_card, parse_pbn, parse_seat, split_cards, tidy
from engine.scoring import END_REASONS, RESIGNED
from schemas.base import Describer, Json, Value, refusal
from schemas.fields import ByName, Choice, Items, Text, Whole

_T = TypeVar("_T")

MAX_NAME_CHARACTERS = 40
_BLANK_GLYPHS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # Hangul fillers, blank Braille and the null notehead
MAX_LISTED_CARDS = 100  # more than a deck, so that the engine can explain a miscount

_CARDS = {name: parse_card(name) for name in PRINTED_NAMES}
_BID_WORDS = {"NIL": NIL} | {str(bid): bid for bid in range(14)}


def _spelt_freely(spec: Describer, name: str, exact: Json, spellings: str) -> Json:
    """Answers use the exact form. Requests take it, or other text."""
    reference = spec.named(name, exact)
    if spec.answer:
        return reference
    return spec.named(f"{name}Input", {"anyOf": [reference, {"type": "string"}], "description": spellings})


class Card(Value[int]):
    def read(self, value: Any) -> int:
        if isinstance(value, str):
            return parse_card(value)
        raise refusal("a card such as AS, TH or 2C", value)

    def describe(self, spec: Describer) -> Json:
        exact = {"type": "string", "enum": list(_CARDS), "description": "The rank, then the suit; or a joker."}
        return _spelt_freely(
            spec, "Card", exact, "A card, also in lower case, as 10H, suit first, as A♠, or as big_joker."
        )


class Cards(Items[int]):
    """A list of cards, or one string of them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Card(), MAX_LISTED_CARDS, **options)

    def read(self, value: Any) -> list[int]:
        if isinstance(value, str):
            value = split_cards(value)
        if isinstance(value, list) and len(value) <= MAX_LISTED_CARDS:
            try:
                return [_CARDS[name] for name in value]
            except (KeyError, TypeError):
                pass  # the slower path below reads other spellings, and names any card that is wrong
        return super().read(value)

    def describe(self, spec: Describer) -> Json:
        if spec.answer:
            return {"type": "array", "items": spec.of(Card())}
        forms = [super().describe(spec), {"type": "string"}]
        return spec.named("CardsInput", {"anyOf": forms, "description": "A list, or one string such as `AS KS, 10H`."})


class Seat(Value[int]):
    def read(self, value: Any) -> int:
        if isinstance(value, str):
            return parse_seat(value)
        raise refusal("a seat: N, E, S or W", value)

    def describe(self, spec: Describer) -> Json:
        exact = {"type": "string", "enum": list(SEATS)}
        return _spelt_freely(spec, "Seat", exact, "A seat, also in lower case or by its full name.")


class Seats(Items[int]):
    def __init__(self, **options: Any) -> None:
        super().__init__(Seat(), len(SEATS), **options)


class Passes(Items[Any]):
    """Cards, with null for one that was not seen. Like `Cards`, it also takes one string."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Card(allow_none=True), MAX_LISTED_CARDS, **options)

    def read(self, value: Any) -> list[int | None]:
        return super().read(split_cards(value) if isinstance(value, str) else value)

    def describe(self, spec: Describer) -> Json:
        return super().describe(spec) if spec.answer else {"anyOf": [super().describe(spec), {"type": "string"}]}


class BidNumber(Value[int]):
    _NUMBER = Whole(0, 13)

    def read(self, value: Any) -> int:
        if type(value) is int and 0 <= value <= 13:
            return value
        try:
            return self._NUMBER.read(_BID_WORDS.get(tidy(value)) if isinstance(value, str) else value)
        except ValidationError:
            raise refusal('a whole number from 0 to 13, or "nil"', value) from None

    def describe(self, spec: Describer) -> Json:
        exact = self._NUMBER.describe(spec) | {"description": "0 is Nil."}
        return _spelt_freely(spec, "Bid", exact, 'A bid, also as "nil" or "3".')


class Level(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__(LEVELS, name="Level", **options)


class EndReason(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__((*filter(None, END_REASONS), RESIGNED), name="EndReason", **options)


class Seed(Whole):
    """Any signed 64-bit integer. Null is the same as leaving it out."""

    def __init__(self, **options: Any) -> None:
        super().__init__(-(2**63), 2**63 - 1, allow_none=True, **options)


class Name(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(MAX_NAME_CHARACTERS, **options)

    def read(self, value: Any) -> str:
        name = super().read(value)
        if not any(map(_is_visible, name)):
            raise ValidationError("Must have a character that can be seen.")
        return name


def _is_visible(character: str) -> bool:
    """Spaces, format characters and marks draw nothing by themselves."""
    return unicodedata.category(character) not in ("Zs", "Cf", "Mn", "Me") and character not in _BLANK_GLYPHS


class BySeat(ByName[_T]):
    def __init__(self, member: Field[_T], **options: Any) -> None:
        super().__init__(SEATS, member, **options)

    def index_of(self, key: str) -> int:
        try:
            return parse_seat(key)
        except MalformedInput as error:
            raise ValidationError({key: [str(error)]}) from None


class Hands(BySeat[list[int]]):
    """The cards of up to four seats, or a PBN deal. `complete` requires all four."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Cards(), **options)

    def read(self, value: Any) -> dict[int, list[int]]:
        if isinstance(value, str):
            value = {SEATS[seat]: [PRINTED_NAMES[card] for card in cards] for seat, cards in parse_pbn(value).items()}
        return super().read(value)

    def describe(self, spec: Describer) -> Json:
        if spec.answer:
            return super().describe(spec)
        pbn = {"type": "string", "description": "A PBN deal, as in `N:AKQ2.T98.765.432 - - -`."}
        return {"anyOf": [super().describe(spec), pbn]}
