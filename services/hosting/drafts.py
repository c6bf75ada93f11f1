"""The one way that a hosted game changes: read it, draft its next records, and save them if nobody else has."""

import logging
from collections.abc import Callable
from typing import TypeVar

from engine.dealing import shuffled_hands
from engine.hosted.clock import now
from engine.hosted.game import Game, consequences, event_of, evolve, next_deal
from engine.hosted.records import Fact, Moved, Record, SeatChanged, StatusChanged
from engine.state import Action
from schemas.games import GAME_ID
from services.errors import NotFound, Overloaded
from services.runtime.wiring import Services
from store.errors import StorageUnavailable
from store.queues import EXHIBITIONS, TURNS

_T = TypeVar("_T")
_logger = logging.getLogger(__name__)

ADVANCE_JOB = "workers.turns.advance"

_JOB_TIMEOUT_SECONDS = 10
_JOB_ALLOWANCE_MS = 1500  # how long a CPU's turn is left to its job before the sweeper looks for it
_ATTEMPTS = 25


class Draft:
    """Records that will be appended together, with one time. `game` is as it will be after them."""

    def __init__(self, game: Game) -> None:
        self.before = self.game = game
        self.at = max(now(), game.updated)  # machines' clocks differ, and a log's times never go back
        self.records: list[Record] = []

    def add(self, *facts: Fact) -> None:
        for fact in facts:
            record = Record(self.game.version + 1, self.at, fact)
            self.game = evolve(self.game, record)
            self.records.append(record)

    def deal(self) -> None:
        """The next hand. The first of a game from a position is played up to that position."""
        game, setup = self.game, self.game.setup
        if setup.start and not game.hand.over:
            self.add(next_deal(game, setup.start.deal))
            for move in setup.start.moves:
                self.move(self.game.hand.action_for(move))
        else:
            self.add(next_deal(game, shuffled_hands(setup.seed, game.standing.hand_number, setup.rules.codes.deck)))

    def move(self, action: Action, *, stand_in: bool = False, fallback: str | None = None) -> None:
        """The mover's action, with the trick, score and end of the game that it brings."""
        self.add(Moved(event_of(self.game.hand, action), stand_in, fallback))
        self.add(*consequences(self.game.hand))

    def deal_if_needed(self) -> None:
        if self.game.hand.over and not self.game.over:
            self.deal()

    def start_if_full(self) -> None:
        if not self.game.open_seats:
            self.add(StatusChanged("active"))
            self.deal()

    def set_away(self, seat: int, away: bool) -> None:
        """The game pauses when its last person goes, and resumes when one is back."""
        if self.game.seats[seat].away != away:
            self.add(SeatChanged(seat, self.game.seats[seat]._replace(away=away)))
        game = self.game
        deserted = all(game.seats[seat].away for seat in game.people)
        if game.status == ("active" if deserted else "paused"):
            self.add(StatusChanged("paused" if deserted else "active"))


def load_game(services: Services, game_id: str) -> Game:
    game = services.games.load(game_id) if GAME_ID.match(game_id) else None
    if game is None:
        raise NotFound("No game has that id.")
    return game


def change(services: Services, game_id: str, edit: Callable[[Draft], _T]) -> tuple[Draft, _T]:
    """Saves what `edit` drafts. It is run again on the newer game whenever another writer was first."""
    for _ in range(_ATTEMPTS):
        draft = Draft(load_game(services, game_id))
        outcome = edit(draft)
        if draft.game is draft.before or save(services, draft):
            return draft, outcome
    raise Overloaded("This game is changing too fast to take the request. Send it again.")


def save(services: Services, draft: Draft) -> bool:
    game = draft.game._replace(revision=draft.before.revision + 1)
    if not services.games.save(draft.before, game, draft.records, due_at(services, game)):
        return False
    draft.game = game
    if game.cpu_to_move:
        try:
            request_turn(services, game)
        except StorageUnavailable as error:
            _logger.warning("A turn is left to the sweeper: %s", error, extra={"game": game.id})
    return True


def due_at(services: Services, game: Game) -> int | None:
    """When a worker should look at the game, unless it changes first."""
    if game.status in ("waiting", "paused"):
        return game.since + 1000 * services.settings.abandon_seconds
    return game.updated + _JOB_ALLOWANCE_MS if game.cpu_to_move else game.deadline


def queue_of(game: Game) -> str:
    return TURNS if game.people else EXHIBITIONS


def request_turn(services: Services, game: Game) -> None:
    request_advance(services, queue_of(game), game.id, game.revision)


def request_advance(services: Services, queue: str, game_id: str, revision: int | None) -> None:
    services.queues.enqueue(queue, ADVANCE_JOB, game_id, revision, label=game_id, timeout=_JOB_TIMEOUT_SECONDS)
