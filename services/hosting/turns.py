"""What happens with no request: CPU moves, turn clocks, abandonment and retention."""

import logging
import secrets

from engine import bots
from engine.hosted.clock import now
from engine.hosted.game import Game
from engine.hosted.records import StatusChanged
from engine.reducer import apply
from engine.state import MAX_STEPS, Action
from engine.view import movers_view
from schemas.replays import FIRST_LEGAL
from services.hosting.drafts import Draft, due_at, request_advance, request_turn, save
from services.runtime import metrics
from services.runtime.wiring import Services
from store.errors import DamagedGame, StorageUnavailable
from store.games import listing_of
from store.queues import EXHIBITIONS, TURNS

_logger = logging.getLogger(__name__)

TIMEOUTS_BEFORE_AWAY = 3

_RETRY_BAD_GAME_MS = 30_000
_SWEPT_PER_BUCKET = 200
_EXPIRED_PER_BUCKET = 10


def advance(services: Services, game_id: str, revision: int | None) -> None:
    """Does what is due in a game. Nothing is, if it has moved on from `revision`; the sweeper passes None."""
    try:
        _advance(services, game_id, revision)
    except StorageUnavailable:
        raise
    except Exception:
        _logger.exception("A game cannot be advanced, and is set aside for a while.", extra={"game": game_id})
        services.games.postpone(game_id, now() + _RETRY_BAD_GAME_MS)


def _advance(services: Services, game_id: str, revision: int | None) -> None:
    game = services.games.load(game_id)
    if game is None:
        services.games.reschedule(game_id, 0, None)
    elif revision is None and game.cpu_to_move and not game.people:
        request_turn(services, game)  # an exhibition goes back to its own queue
    elif revision in (None, game.revision):
        draft, due = Draft(game), due_at(services, game)
        if not game.cpu_to_move:
            if due is None or due > draft.at:
                services.games.reschedule(game_id, game.revision, due)
                return
            _time_out(draft)
        _play_cpu_turns(draft)
        save(services, draft)  # whoever saved first has asked for a job of their own


def _time_out(draft: Draft) -> None:
    seat = draft.game.turn
    if seat is None or draft.game.status == "paused":
        draft.add(StatusChanged("abandoned"))
        return
    _play_one(draft)
    if draft.game.timeouts[seat] >= TIMEOUTS_BEFORE_AWAY and not draft.game.over:
        draft.set_away(seat, True)


def _play_cpu_turns(draft: Draft) -> None:
    """All of them, until a person is to move. An exhibition yields the worker after a hand, or a trick of Sharp's."""
    game = draft.game
    steps_a_job = 4 if any(seat.level == "sharp" for seat in game.seats) else MAX_STEPS
    while draft.game.cpu_to_move:
        _play_one(draft)
        if not game.people and draft.game.hand.step % steps_a_job == 0:
            break


def _play_one(draft: Draft) -> None:
    game = draft.game
    assert game.turn is not None
    occupant = game.seats[game.turn]
    level = occupant.level or game.setup.level
    action, chosen_by = _choose(game, level)
    draft.move(action, stand_in=occupant.kind == "human", fallback=None if chosen_by == level else chosen_by)
    draft.deal_if_needed()


def _choose(game: Game, level: str) -> tuple[Action, str]:
    """A legal move, and who chose it: `level`, or the best simpler one that works."""
    hand = game.hand
    view = movers_view(hand)
    # A seeded game repeats itself, and yet no CPU's seed has anything to do with the deal's.
    seed = secrets.randbits(31) if game.setup.seed is None else 100 * hand.standing.hand_number + hand.step
    for candidate in bots.LEVELS[bots.LEVELS.index(level) :: -1]:
        try:
            with metrics.thinking(candidate):
                action = bots.choose(view, candidate, seed)
            apply(hand, action)
        except Exception:
            _logger.exception("A bot failed, so a simpler one moves.", extra={"game": game.id, "bot": candidate})
            metrics.bot_failed(candidate)
        else:
            return action, candidate
    return (hand.legal_actions() or [])[0], FIRST_LEGAL


def sweep(services: Services) -> None:
    """Asks for a job for every game that is due and has none waiting."""
    due = services.games.due(now(), _SWEPT_PER_BUCKET)
    if not due:
        return
    queues = services.queues
    waiting = queues.waiting(TURNS) | queues.waiting(EXHIBITIONS)
    for game_id in [game_id for game_id in due if game_id not in waiting][: queues.room(TURNS)]:
        request_advance(services, TURNS, game_id, None)


def delete_expired(services: Services) -> None:
    """Deletes some of the games that have had no event for as long as the retention."""
    retention = services.settings.retention_seconds
    if retention is None:
        return
    cutoff = now() - 1000 * retention
    for game_id in services.games.untouched(cutoff, _EXPIRED_PER_BUCKET):
        try:
            game = services.games.load(game_id)
        except DamagedGame:
            game = None
        services.games.delete_if_untouched(game_id, listing_of(game) if game else "", cutoff)
