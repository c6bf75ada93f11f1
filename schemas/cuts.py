"""Cuts, secrets and commitments, by which a game's deals can be checked."""

from typing import Any

from engine.cards import SEATS
from engine.hosted.fair_deals import CUT, LONGEST_CUT, SECRET, Cuts
from schemas.base import Answer, Describer, Json, Strict, Value, refusal
from schemas.fields import Whole
from schemas.words import BySeat


class Cut(Value[str]):
    """Taken exactly as it is, since a client will compare it with a replay."""

    def read(self, value: Any) -> str:
        if isinstance(value, str) and CUT.fullmatch(value):
            return value
        raise refusal(f"1 to {LONGEST_CUT} ASCII letters and digits", value)

    def describe(self, spec: Describer) -> Json:
        return {"type": "string", "pattern": f"^{CUT.pattern}$"}


class Digest(Value[str]):
    """32 bytes in hex, read in either letter case."""

    def read(self, value: Any) -> str:
        if isinstance(value, str) and SECRET.fullmatch(text := value.strip().lower()):
            return text
        raise refusal("64 hexadecimal digits", value)

    def describe(self, spec: Describer) -> Json:
        return {"type": "string", "pattern": f"^{SECRET.pattern}$"}


class DealCommitment(Digest):
    def __init__(self, **options: Any) -> None:
        doc = "Fixes every shuffle of the game. Null with a seed or a position, and in a game from an older release."
        super().__init__(allow_none=True, doc=doc, **options)


class CutRequest(Strict):
    text = Cut(required=True, doc="Choose it at random, after you have read the game's `deal_commitment`.")


class CutAnswer(Answer):
    from_hand = Whole(1, doc="The number of the first hand that will be dealt with this cut.")
    cuts = BySeat(Cut(), doc="Of every seat that has one.")


def cuts_json(cuts: Cuts) -> Json:
    return {SEATS[seat]: cut for seat, cut in enumerate(cuts) if cut}
