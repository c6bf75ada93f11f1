"""Many solo games played at once by clients that retry as a real one should, and remember all they were told."""

import random
import threading
import time
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from tests.support.player import NO_ANSWER, Answer, Api, Json, Player, plain_move
from tests.support.waiting import wait_for

_GIVE_UP_SECONDS = 120
_RETRY_SECONDS = 0.2
_ACTION_TYPES = {"bid": "bid", "played": "play", "passed": "pass", "looked": "look", "undone": "undo"}


@dataclass
class Told:
    """What the service has said about one game."""

    game_id: str
    tokens: dict[str, str]
    moves: dict[int, Json] = field(default_factory=dict)  # acknowledged actions, by the seq that each must have
    events: list[tuple[str, Json]] = field(default_factory=list)  # each with the seat that was shown it
    finished: bool = False


class Table(threading.Thread):
    """One person at South, who starts a new game when one ends. Each request goes to any of `urls`."""

    def __init__(self, urls: Sequence[str], seed: int, move_seconds: float) -> None:
        super().__init__(daemon=True)
        self.games: list[Told] = []
        self.retries = 0
        self.progress: list[float] = []  # when the game was seen to have moved
        self.turns: list[tuple[float, float]] = []  # when a move was sent, and when the next turn was seen
        self.failure: Exception | None = None
        self.leave = threading.Event()
        self._apis = [Api(url, timeout=15) for url in urls]
        self._random = random.Random(seed)
        self._move_seconds = move_seconds

    def run(self) -> None:
        try:
            self.leave.wait(self._random.uniform(0, self._move_seconds))
            while not self.leave.is_set():
                self._play_game()
        except Exception as error:
            self.failure = error

    def turn_since(self, moment: float) -> bool:
        """Whether a move made after that moment has been answered by the CPUs."""
        if self.failure:
            raise self.failure
        return bool(self.turns) and self.turns[-1][0] > moment

    def check(self) -> int:
        """Compares the stored logs with all that this client was told, and counts the acknowledged moves."""
        if self.failure:
            raise self.failure
        for told in self.games:
            self._check_game(told)
        return sum(len(told.moves) for told in self.games)

    def _check_game(self, told: Told) -> None:
        logs = {seat: self._log(told, seat) for seat in told.tokens}
        stored = {}
        for seat, log in logs.items():
            assert [event["seq"] for event in log] == list(range(1, len(log) + 1)), f"{told.game_id} has a gap"
            # A hand can turn up with no move, so a look is a move only where one was made.
            own = (event for event in log if event["type"] in _ACTION_TYPES and event["seat"] == seat)
            moves = (event for event in own if event["type"] != "looked" or event["seq"] in told.moves)
            stored |= {event["seq"]: _action_of(event) for event in moves}
        assert stored == told.moves, f"{told.game_id} stored {stored}, but acknowledged {told.moves}"
        for seat, event in told.events:
            assert [event] == logs[seat][event["seq"] - 1 : event["seq"]], f"{told.game_id} lost or changed {event}"

    def _log(self, told: Told, seat: str) -> list[Json]:
        page = self._get(told, seat, "/events")
        events = list(page["events"])
        while page["has_more"]:
            page = self._get(told, seat, f"/events?after={page['next_after']}")
            events += page["events"]
        return events

    def _play_game(self) -> None:
        body = {"seed": self._random.getrandbits(32)}
        created = self._insist(lambda api: api.post("/v1/games", body), 201)
        self._play_out(Told(created["id"], created["tokens"]), created["view"])

    def _play_out(self, told: Told, view: Json) -> None:
        """Until the game ends, or the table is told to leave."""
        self.games.append(told)
        self.progress.append(time.monotonic())
        view = self._await_turn(told, view)
        sent = time.monotonic()
        while view["status"] != "finished" and not self.leave.wait(sent + self._move_seconds - time.monotonic()):
            sent = time.monotonic()
            view = self._await_turn(told, self._move(told, view))
            self.turns.append((sent, time.monotonic()))
        told.finished = view["status"] == "finished"

    def _move(self, told: Told, view: Json) -> Json:
        action = plain_move(view)
        return self._send(told, view, action, "actions", {"action": action})

    def _send(self, told: Told, view: Json, move: Json, route: str, body: Json) -> Any:
        """Records `move` as acknowledged, and gives the view after it."""
        path, seat = f"/v1/games/{told.game_id}/{route}", view["seat"]
        answer = self._insist(lambda api: api.post(path, body | {"version": view["version"]}, told.tokens[seat]))
        told.moves[view["version"] + 1] = move
        told.events += [(seat, event) for event in answer["events"]]
        self.progress.append(time.monotonic())
        return answer["view"]

    def _await_turn(self, told: Told, view: Json) -> Json:
        """The view of whichever of this table's people is next to move."""
        deadline = time.monotonic() + _GIVE_UP_SECONDS
        while not view["legal_actions"] and view["status"] != "finished":
            assert time.monotonic() < deadline, f"{told.game_id} is stuck at version {view['version']}"
            seat = view["seat"]
            if (mover := view["turn"]) in told.tokens and mover != seat:
                view = self._get(told, mover, "")
            elif events := self._get(told, seat, f"/events?after={view['version']}&wait=10")["events"]:
                told.events += [(seat, event) for event in events]
                self.progress.append(time.monotonic())
                view = self._get(told, seat, "")
        return view

    def _get(self, told: Told, seat: str, route: str) -> Any:
        return self._insist(lambda api: Player(api, told.game_id, told.tokens[seat]).get(route))

    def _insist(self, request: Callable[[Api], Answer], status: int = 200) -> Any:
        return self._answer_to(request).expect(status)

    def _answer_to(self, request: Callable[[Api], Answer]) -> Answer:
        """Repeats a request for as long as it gets no answer, or 503."""
        deadline = time.monotonic() + _GIVE_UP_SECONDS
        while time.monotonic() < deadline:
            with suppress(*NO_ANSWER):
                if (answer := request(self._random.choice(self._apis))).status != 503:
                    return answer
            self.retries += 1
            time.sleep(_RETRY_SECONDS)
        raise TimeoutError(f"The service gave no answer for {_GIVE_UP_SECONDS} seconds.")


@contextmanager
def playing(
    urls: Sequence[str], count: int, move_seconds: float, seed: int = 0, kind: Callable[..., Table] = Table
) -> Iterator[list[Any]]:
    """Tables that are all in play when the block starts, and at rest once it has ended."""
    tables = [kind(urls, seed * count + index, move_seconds) for index in range(count)]
    for table in tables:
        table.start()
    try:
        all_move(tables)
        yield tables
    finally:
        for table in tables:
            table.leave.set()
    for table in tables:
        table.join()


def all_move(tables: Sequence[Table]) -> float:
    """Waits until every table has had a fresh turn. Gives the longest that one stood still meanwhile, in seconds."""
    start = time.monotonic()
    wait_for(lambda: all(table.turn_since(start) for table in tables), what="every table to move")
    longest = 0.0
    for table in tables:
        previous = start
        for moment in table.progress[bisect(table.progress, start) :]:
            longest, previous = max(longest, moment - previous), max(previous, moment)
    return longest


def _action_of(event: Json) -> Json:
    return {"type": _ACTION_TYPES[event["type"]]} | {
        key: event[key] for key in ("bid", "blind", "card") if key in event
    }
