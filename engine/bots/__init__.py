"""The CPU players. A bot is given the mover's view and nothing else."""

from types import ModuleType

from engine.bots import casual, endings, regular
from engine.bots.decision import Alternative, Decision
from engine.bots.reasons import explain
from engine.bots.shortlist import shortlist
from engine.state import Action
from engine.view import SeatView

LEVELS = ("casual", "regular", "sharp")
DEFAULT_EFFORT = 10
MAX_EFFORT = 100

_RULE_BOTS = {"casual": casual, "regular": regular}
_MAX_ALTERNATIVES = 3


def choose(view: SeatView, level: str, seed: int = 0, effort: int | None = None) -> Action:
    """The move alone, for play where nobody reads the reason."""
    best, _ = _ranked(view, shortlist(view, level).moves, level, seed, effort)[0]
    return view.table.action_for(best)


def decide(view: SeatView, level: str, seed: int = 0, effort: int | None = None) -> Decision:
    options, proofs = shortlist(view, level)
    (best, _), *others = _ranked(view, options, level, seed, effort)
    action = view.table.action_for(best)
    alternatives = [Alternative(view.table.action_for(move), value) for move, value in others[:_MAX_ALTERNATIVES]]
    return Decision(action, explain(view, action, proofs.get(best)), tuple(alternatives), level, version(level))


def will_search(view: SeatView, level: str, effort: int | None = None) -> bool:
    """Whether the move may take milliseconds, and not a fraction of one."""
    return level == "sharp" and effort != 0 and view.legal.bit_count() > 1


def version(level: str) -> str:
    return str(_sharp().version() if level == "sharp" else _RULE_BOTS[level].VERSION)


def warm() -> None:
    """Loads Sharp's weights and kernels, so that no player waits for them."""
    _sharp().warm()
    endings.warm()


def _ranked(view: SeatView, options: int, level: str, seed: int, effort: int | None) -> list[tuple[int, float | None]]:
    """The moves from the best down. Only Sharp gives them values."""
    if options.bit_count() == 1:
        return [(options.bit_length() - 1, None)]
    if level == "sharp":
        return list(_sharp().rank(view, options, seed, DEFAULT_EFFORT if effort is None else effort))
    return [(move, None) for move in _RULE_BOTS[level].rank(view, options)]


def _sharp() -> ModuleType:
    # Imported on first use: Numba is slow to load, and the other levels do not need it.
    from engine.bots.sharp import player

    return player
