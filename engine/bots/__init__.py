"""The CPU players. A bot is given the mover's view and nothing else."""

from types import ModuleType

from engine.bots import casual, regular
from engine.bots.decision import Alternative, Decision
from engine.bots.etiquette import candidates
from engine.bots.reasons import explain
from engine.cards import members
from engine.state import Action, Bid, Play
from engine.view import SeatView

LEVELS = ("casual", "regular", "sharp")
DEFAULT_EFFORT = 10
MAX_EFFORT = 100

_RULE_BOTS = {"casual": casual, "regular": regular}
_MAX_ALTERNATIVES = 3


def choose(view: SeatView, level: str, seed: int = 0, effort: int | None = None) -> Action:
    """The move alone, for play where nobody reads the reason."""
    return _ranked(view, level, seed, effort)[0].action


def decide(view: SeatView, level: str, seed: int = 0, effort: int | None = None) -> Decision:
    best, *others = _ranked(view, level, seed, effort)
    return Decision(best.action, explain(view, best.action), tuple(others[:_MAX_ALTERNATIVES]), level, version(level))


def version(level: str) -> str:
    return str(_sharp().version() if level == "sharp" else _RULE_BOTS[level].VERSION)


def warm() -> None:
    """Loads Sharp's weights and kernels, so that no player waits for them."""
    _sharp().warm()


def _ranked(view: SeatView, level: str, seed: int, effort: int | None) -> list[Alternative]:
    options = candidates(view)
    kind = Bid if view.table.bidding else Play
    if options.bit_count() == 1:
        return [Alternative(kind(members(options)[0]))]
    if level == "sharp":
        valued = _sharp().rank(view, seed, DEFAULT_EFFORT if effort is None else effort)
        return [Alternative(kind(move), value) for move, value in valued]
    return [Alternative(kind(move)) for move in _RULE_BOTS[level].rank(view, options)]


def _sharp() -> ModuleType:
    # Imported on first use: Numba is slow to load, and the other levels do not need it.
    from engine.bots.sharp import player

    return player
