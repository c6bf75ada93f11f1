"""The one way that a hosted game changes: read it, draft its next records, and save them if nobody else has."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from engine import bots
from engine.dealing import shuffled_hands
from engine.hosted.clock import now
from engine.hosted.fair_deals import hands_from
from engine.hosted.game import Game, evolve, next_deal
from engine.hosted.hands import consequences, event_of
from engine.hosted.records import Fact, Moved, Record, Rematch, SeatChanged, StatusChanged
from engine.hosted.table import abandons_at, follows_from_the_seats, is_ready_to_deal, was_called_off
from engine.state import Action
from engine.view import movers_view
from schemas.games import GAME_ID
from services.errors import NotFound, Overloaded
from services.runtime.callers import caller
from services.runtime.ceiling import require_space
from services.runtime.wiring import Services
from store.errors import AtCapacity, DamagedGame, StorageUnavailable
from store.redis.keys import game_key
from store.redis.queues import EXHIBITIONS, SEARCH_QUEUE_OF, TURNS
from store.redis.saves import Save

_T = TypeVar("_T")
_logger = logging.getLogger(__name__)

ADVANCE_JOB = "workers.turns.advance"
SEARCH_JOB = "workers.turns.search"

_JOB_TIMEOUT_SECONDS = 10
_JOB_ALLOWANCE_MS = 1500  # how long a CPU's turn is left to its job before the sweeper looks for it
_ATTEMPTS = 25


class Draft:
    """Records that will be appended together, with one time. `game` is as it will be after them."""

    def __init__(self, game: Game) -> None:
        self.before = self.game = game
        self.at = max(now(), game.updated)  # machines' clocks differ, and a log's times never go back
        self.records: list[Record] = []
        self.others: dict[str, Draft] = {}  # by id, the games of its run that will be saved with it

    @property
    def changed(self) -> bool:
        return self.game is not self.before or any(other.changed for other in self.others.values())

    def add(self, *facts: Fact) -> None:
        for fact in facts:
            record = Record(self.game.version + 1, self.at, fact)
            self.game = evolve(self.game, record)
            self.records.append(record)

    def set_access(self, **changes: Any) -> None:
        self.game = self.game._replace(access=self.game.access._replace(**changes))

    def deal(self) -> None:
        """The next hand. The first of a game from a position is played up to that position."""
        game, setup = self.game, self.game.setup
        hand_number, deck = game.standing.hand_number, setup.rules.codes.deck
        if setup.start and not game.hand.over:
            self.add(next_deal(game, setup.start.deal))
            for move in setup.start.moves:
                self.move(self.game.hand.action_for(move))
        elif secret := setup.secret_of(hand_number):
            self.add(next_deal(game, hands_from(secret, game.cuts, deck), game.cuts))
        else:
            self.add(next_deal(game, shuffled_hands(setup.seed, hand_number, deck)))

    def move(self, action: Action, *, stand_in: bool = False, fallback: str | None = None) -> None:
        """The mover's action, with the trick, score and end of the game that it brings."""
        self.add(Moved(event_of(self.game.hand, action), stand_in, fallback))
        self.add(*consequences(self.game.hand))

    def deal_if_needed(self) -> None:
        if self.game.hand.over and not self.game.over:
            self.deal()

    def start_if_full(self) -> None:
        if is_ready_to_deal(self.game):
            self.add(StatusChanged("active"))
            self.deal()

    def settle(self) -> None:
        """Adds what a change of seats or a vote leads to: the first deal, a pause, a resumption or a resignation."""
        self.start_if_full()
        if fact := follows_from_the_seats(self.game):
            self.add(fact)

    def end_if_closed(self) -> bool:
        """Abandons an entry in a contest that has closed, and says whether it did."""
        closes_at = self.game.setup.closes_at
        if closes_at is None or self.at < closes_at or self.game.over:
            return False
        self.add(StatusChanged("abandoned"))
        return True

    def withdraw_rematch(self, rematch_id: str) -> None:
        if self.game.rematch_id == rematch_id:
            self.add(Rematch(None))

    def set_away(self, seat: int, away: bool) -> None:
        """Whether the person leaves or returns, a rematch no longer waits for them."""
        if self.game.seats[seat].away != away or seat in self.game.awaited:
            self.add(SeatChanged(seat, self.game.seats[seat]._replace(away=away)))
            self.settle()


def load_game(services: Services, game_id: str) -> Game:
    game = services.games.load(game_id) if GAME_ID.match(game_id) else None
    if game is None:
        raise NotFound("No game has that id.")
    return game


def also_change(services: Services, draft: Draft, game_id: str) -> Draft | None:
    """A draft of another game, which will be saved with `draft`. None if there is no such game."""
    if game_id == draft.game.id:
        return draft
    if game_id not in draft.others and (game := services.games.load(game_id)):
        draft.others[game_id] = Draft(game)
    return draft.others.get(game_id)


def change(services: Services, game_id: str, edit: Callable[[Draft], _T]) -> tuple[Draft, _T]:
    """Saves what `edit` drafts. It is run again on the newer game whenever another writer was first."""
    for _ in range(_ATTEMPTS):
        draft = Draft(load_game(services, game_id))
        if draft.end_if_closed():  # no move is accepted after the close, even if no worker has noticed it yet
            save(services, draft)
            continue
        outcome = edit(draft)
        if not draft.changed:
            services.redis.await_replicas(game_key(game_id, "now"))
            return draft, outcome
        if save(services, draft):
            return draft, outcome
    raise Overloaded("This game is changing too fast to take the request. Send it again.")


def save(services: Services, draft: Draft) -> bool:
    """False if another writer was first, or if a new game's id is taken."""
    _withdraw_offers(services, draft)
    drafts = (*draft.others.values(), draft)
    saves = [_prepared(services, each) for each in drafts]
    if not services.games.save(*saves):
        return False
    for each, (_, game, records, *_) in zip(drafts, saves, strict=True):
        each.game = game
        services.daily_storage.add_save(game, records)
        if game.cpu_to_move:
            try:
                request_turn(services, game)
            except StorageUnavailable as error:
                _logger.warning("A turn is left to the sweeper: %s", error, extra={"game": game.id})
    return True


def _withdraw_offers(services: Services, draft: Draft) -> None:
    """A rematch that is abandoned before its deal is no longer offered by the game before it."""
    for game in [each.game for each in (draft, *draft.others.values()) if was_called_off(each.game)]:
        with suppress(DamagedGame):
            if game.previous_id and (previous := also_change(services, draft, game.previous_id)):
                previous.withdraw_rematch(game.id)


def _prepared(services: Services, draft: Draft) -> Save:
    if draft.before.revision == 0:
        _require_room(services, draft.game)
    game = draft.game._replace(revision=draft.before.revision + 1)
    return Save(draft.before, game, draft.records, due_at(services, game))


def _require_room(services: Services, new: Game) -> None:
    try:
        require_space(services)
        if not new.over:
            services.queues.require_room(queue_of(new), caller=caller.get())
    except (AtCapacity, Overloaded):
        if services.games.load(new.id) is None:  # a repeated request needs no room
            raise


def due_at(services: Services, game: Game) -> int | None:
    """When a worker should look at the game, unless it changes first."""
    due, closes_at = _due_for_play(services, game), game.setup.closes_at
    return due if closes_at is None or game.over else min(due or closes_at, closes_at)


def _due_for_play(services: Services, game: Game) -> int | None:
    if game.cpu_to_move:
        return game.updated + _JOB_ALLOWANCE_MS
    return game.deadline or abandons_at(game, services.settings.abandon_seconds)


def queue_of(game: Game) -> str:
    return TURNS if game.people else EXHIBITIONS


def movers_level(game: Game) -> str:
    """The level of the CPU that is on turn, or of the one that would stand in for a person."""
    assert game.turn is not None
    return game.seats[game.turn].level or game.setup.level


def mover_will_search(game: Game, effort: int | None = None) -> bool:
    if game.status != "active" or (level := movers_level(game)) != "sharp":
        return False
    return bots.will_search(movers_view(game.hand), level, effort)


def is_for_search_worker(services: Services, game: Game, effort: int | None = None) -> bool:
    """While no search worker is alive, the turns workers search too."""
    return mover_will_search(game, effort) and services.queues.worker_alive("search")


def request_turn(services: Services, game: Game) -> None:
    if is_for_search_worker(services, game):
        request_search(services, game)
    else:
        request_advance(services, queue_of(game), game.id, game.revision)


def request_search(services: Services, game: Game) -> None:
    """The job names no revision, so one serves however often the game changes while it waits."""
    queue = SEARCH_QUEUE_OF[queue_of(game)]
    services.queues.enqueue_in_turn(
        queue, SEARCH_JOB, game.id, label=game.id, caller=caller.get(), timeout=_JOB_TIMEOUT_SECONDS
    )


def request_advance(services: Services, queue: str, game_id: str, revision: int | None) -> None:
    # A person's game has a job only now and then, but an exhibition always has one, and a caller can start many.
    enqueue = services.queues.enqueue_in_turn if queue == EXHIBITIONS else services.queues.enqueue
    enqueue(queue, ADVANCE_JOB, game_id, revision, label=game_id, caller=caller.get(), timeout=_JOB_TIMEOUT_SECONDS)
