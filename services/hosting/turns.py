"""What happens with no request: CPU moves, turn clocks, abandonment and retention."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from engine import bots
from engine.hosted.clock import now
from engine.hosted.game import Game
from engine.hosted.records import StatusChanged
from engine.state import MAX_STEPS, Action, Look, move_number
from engine.view import movers_view
from schemas.replays import FIRST_LEGAL
from services.analysis.effort import effort_after
from services.hosting.drafts import (
    Draft,
    due_at,
    is_for_search_worker,
    mover_will_search,
    movers_level,
    request_advance,
    request_search,
    request_turn,
    save,
)
from services.hosting.outages import allow_for_outage
from services.runtime import metrics
from services.runtime.wiring import Services
from store.errors import StorageUnavailable
from store.redis import outages
from store.redis.queues import EXHIBITION_SEARCHES, EXHIBITIONS, SEARCHES, TURNS

_logger = logging.getLogger(__name__)

TIMEOUTS_BEFORE_AWAY = 3

_RETRY_BAD_GAME_MS = 30_000
_SWEPT_PER_BUCKET = 200
_EXPIRED_PER_BUCKET = 10


def advance(services: Services, game_id: str, revision: int | None) -> None:
    """Does what is due in a game, and stops before a search. Does nothing if it was saved after `revision`.

    The sweeper passes None, which matches any revision.
    """
    with _setting_aside_on_failure(services, game_id):
        game = _load_if_due(services, game_id, revision)
        if game is None:
            return
        if is_for_search_worker(services, game):
            request_search(services, game)
        elif revision is None and not game.people and game.cpu_to_move:
            request_turn(services, game)  # an exhibition goes back to its own queue
        else:
            _play(services, game, effort=None)


def search(services: Services, game_id: str) -> None:
    """Does what is due in a game, with one search at most. A further search goes to the back of the queue."""
    with _setting_aside_on_failure(services, game_id):
        if game := _load_if_due(services, game_id, None):
            _play(services, game, _effort_for(services, game))


def play_quick_turns(draft: Draft) -> None:
    """The CPU moves that need no search, for a request that would otherwise wait for a worker to make them."""
    while draft.game.cpu_to_move and draft.game.people and not mover_will_search(draft.game):
        _play_one(draft, effort=None)


@contextmanager
def _setting_aside_on_failure(services: Services, game_id: str) -> Iterator[None]:
    try:
        yield
    except StorageUnavailable:
        raise
    except Exception:
        _logger.exception("A game cannot be advanced, and is set aside for a while.", extra={"game": game_id})
        services.games.postpone(game_id, now() + _RETRY_BAD_GAME_MS)


def _load_if_due(services: Services, game_id: str, revision: int | None) -> Game | None:
    game = services.games.load(game_id)
    if game is None:
        services.games.reschedule(game_id, 0, None)
    elif revision in (None, game.revision):
        due = due_at(services, game)
        if game.cpu_to_move or (due is not None and due <= max(now(), game.updated)):
            return game
        services.games.reschedule(game_id, game.revision, due)
    return None


def _effort_for(services: Services, game: Game) -> int | None:
    """Less than usual if other people's searches are waiting too. Never where the CPUs must repeat their moves."""
    if game.setup.seeded or game.setup.contest or not mover_will_search(game) or not services.queues.depth(SEARCHES):
        return None
    return effort_after((now() - (game.deadline or game.updated)) / 1000)


def _play(services: Services, game: Game, effort: int | None) -> None:
    draft = Draft(game)
    if draft.end_if_closed():
        save(services, draft)
        return
    if game.cpu_to_move:
        _play_one(draft, effort)
    elif not (game.deadline and allow_for_outage(services, draft, game.setup.turn_seconds or 0)):
        _time_out(draft, effort)
    while draft.game.cpu_to_move and not _ends_slice(draft.game):
        if is_for_search_worker(services, draft.game, effort):
            break
        _play_one(draft, effort)
    save(services, draft)  # whoever saved first has asked for a job of their own


def _ends_slice(game: Game) -> bool:
    """An exhibition gives up the worker after each hand, or after four steps if Sharp plays."""
    steps_a_job = 4 if any(seat.level == "sharp" for seat in game.seats) else MAX_STEPS
    return not game.people and game.hand.step % steps_a_job == 0


def _time_out(draft: Draft, effort: int | None) -> None:
    seat = draft.game.turn
    if seat is None or draft.game.status == "paused":
        draft.add(StatusChanged("abandoned"))
        return
    _play_one(draft, effort)
    if draft.game.timeouts[seat] >= TIMEOUTS_BEFORE_AWAY and not draft.game.over:
        draft.set_away(seat, True)


def _play_one(draft: Draft, effort: int | None) -> None:
    game = draft.game
    assert game.turn is not None
    level, stand_in = movers_level(game), game.seats[game.turn].kind == "human"
    # Blind Nil is too large a bet to make for somebody else.
    must_look = stand_in and game.hand.is_face_down(game.turn)
    action, chosen_by = (Look(), level) if must_look else _choose(game, level, effort)
    draft.move(action, stand_in=stand_in, fallback=None if chosen_by == level else chosen_by)
    draft.deal_if_needed()


def _choose(game: Game, level: str, effort: int | None) -> tuple[Action, str]:
    """A legal move, and who chose it: `level`, or the best simpler one that works."""
    hand = game.hand
    view = movers_view(hand)
    seed = _bot_seed(game)
    for candidate in bots.LEVELS[bots.LEVELS.index(level) :: -1]:
        try:
            with metrics.thinking(candidate):
                action = bots.choose(view, candidate, seed, effort)
            move = move_number(action)
            if not view.legal >> move & 1 or action != hand.action_for(move):
                raise ValueError("The bot chose an illegal move.")
        except Exception:
            _logger.exception("A bot failed, so a simpler one moves.", extra={"game": game.id, "bot": candidate})
            metrics.bot_failed(candidate)
        else:
            return action, candidate
    return (hand.legal_actions() or [])[0], FIRST_LEGAL


def _bot_seed(game: Game) -> int:
    """The same for the same move of a seeded game, or of a contest. It has nothing to do with the shuffle."""
    setup, hand = game.setup, game.hand
    if setup.seed is None and setup.bot_seed is None:
        return secrets.randbits(31)
    return (setup.bot_seed or 0) + 100 * hand.standing.hand_number + hand.step


def sweep(services: Services) -> None:
    """Asks for a job for every game that is due and has none waiting."""
    due = services.games.due(now(), _SWEPT_PER_BUCKET)
    outages.beat(services.redis)  # after the read, which fails while any node of a cluster is down
    if not due:
        return
    queues = services.queues
    waiting = queues.waiting(TURNS, EXHIBITIONS)
    if queues.worker_alive("search"):  # otherwise nobody will take those jobs
        waiting |= queues.waiting(SEARCHES, EXHIBITION_SEARCHES)
    for game_id in [game_id for game_id in due if game_id not in waiting][: queues.room(TURNS)]:
        request_advance(services, TURNS, game_id, None)


def delete_expired(services: Services) -> None:
    """Deletes some of the games that have had no event for as long as the retention."""
    retention = services.settings.retention_seconds
    if retention is None:
        return
    if services.settings.apps and services.archive.link.uncounted_buckets():
        return  # some games' results may not be in the archive yet
    cutoff = now() - 1000 * retention
    for game_id in services.games.untouched(cutoff, _EXPIRED_PER_BUCKET):
        services.games.delete_if_untouched(game_id, cutoff)
