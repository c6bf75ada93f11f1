"""The fields in which an app attaches its own ids and data to a game."""

import json
from typing import Any

from marshmallow import ValidationError

from schemas.base import Describer, Json, Value, refusal
from schemas.fields import Text
from schemas.words import BySeat

LONGEST_PLAYER_ID = 128
MAX_METADATA_BYTES = 2048


class PlayerId(Text):
    """Many apps number their accounts, so a whole number is taken as its digits."""

    def __init__(self, **options: Any) -> None:
        super().__init__(LONGEST_PLAYER_ID, **{"doc": "The app's own id for the player. Apps only."} | options)

    def read(self, value: Any) -> str:
        player = super().read(str(value) if type(value) is int else value)
        if {"", ".", ".."} & {player.split("/")[0], player.split("/")[-1]} or "/./" in player or "/../" in player:
            raise ValidationError("Must be usable in a URL's path: no / at either end, and no part that is . or ..")
        return player

    def describe(self, spec: Describer) -> Json:
        return {"anyOf": [super().describe(spec), {"type": "integer"}]}


class Players(BySeat[Any]):
    def __init__(self) -> None:
        super().__init__(PlayerId(allow_none=True, doc=""), doc="The app's own ids for people's seats. Apps only.")


class Metadata(Value[str]):
    """Any small object, read as its JSON."""

    def __init__(self) -> None:
        super().__init__(doc=f"The app's own data: up to {MAX_METADATA_BYTES} bytes as compact JSON. Apps only.")

    def read(self, value: Any) -> str:
        if not isinstance(value, dict):
            raise refusal("an object", value)
        try:
            text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        except ValueError:
            raise ValidationError("Must not hold NaN or Infinity.") from None
        if (size := len(text.encode())) > MAX_METADATA_BYTES:
            raise ValidationError(f"Must be at most {MAX_METADATA_BYTES} bytes as compact JSON, not {size}.")
        return text

    def describe(self, spec: Describer) -> Json:
        return {"type": "object", "additionalProperties": True}
