"""Regular's card."""

from engine.bots import casual
from engine.view import SeatView


def card_values(view: SeatView, options: int) -> dict[int, float]:
    return {card: -place for place, card in enumerate(casual.rank(view, options))}
