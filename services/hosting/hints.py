"""What the table's CPU level would do in a person's place."""

from collections.abc import Callable

from engine.bots.decision import Decision
from engine.hosted.game import Game
from engine.reducer import apply
from engine.state import State
from engine.view import SeatView, movers_view
from services.errors import HintsDisabled
from services.hosting.moves import require_turn
from services.hosting.tokens import seat_of


def require_hints(game: Game, token: str | None) -> int:
    """The caller's seat, if it may have a hint now."""
    seat = seat_of(game, token)
    if not game.setup.hints:
        raise HintsDisabled("This table was created with `hints: false`.")
    require_turn(game, seat)
    return seat


def whole_move(hand: State, decide: Callable[[SeatView], Decision]) -> list[Decision]:
    """One decision, or one for each card that the mover has yet to pass."""
    decisions = [decide(movers_view(hand))]
    while hand.passes_left > 1:
        hand = apply(hand, decisions[-1].action)
        decisions.append(decide(movers_view(hand)))
    return decisions
