"""Finds damaged games, and mends those whose logs are sound. It is safe while games are being played."""

from collections.abc import Iterator
from typing import NamedTuple

from services.hosting.drafts import due_at
from services.replays import stored_reviews
from services.replays.stored_games import StoredGame, every_id, newer_in_the_archive, overwrite, read_stored
from services.runtime.wiring import Services
from store.errors import DamagedGame
from store.redis.inventory import Inventory, Trace

_ATTEMPTS = 5


class Finding(NamedTuple):
    subject: str  # "Game <id>" or "Index <key>"
    damage: str
    repairable: bool = True
    repair: str | None = None  # what was done about it


class Check:
    """Iterate over it for the findings. `games` is how many it has looked at."""

    def __init__(self, services: Services, *, repair: bool = False) -> None:
        self._services, self._repair = services, repair
        self._inventory = Inventory(services.redis)
        self._survey = self._inventory.survey()
        self.games = 0

    def __iter__(self) -> Iterator[Finding]:
        for key in self._survey.broken_indexes:
            if self._repair:
                self._inventory.remove(key)
            yield self._finding(f"Index {key}", "It holds the wrong type of value.", "Removed, to be built again.")
        for game_id in every_id(self._services, self._survey.games):
            yield from self._check_game(game_id)
        for game_id, traces in sorted(self._survey.leftovers.items()):
            yield from self._check_leftovers(game_id, traces)

    def _check_game(self, game_id: str) -> Iterator[Finding]:
        subject = f"Game {game_id}"
        for attempt in range(_ATTEMPTS):  # a game that is saved during every look is in working order
            stored = read_stored(self._services, game_id)
            if not stored.raw.exists:
                return
            self.games += attempt == 0
            if newer := newer_in_the_archive(self._services, stored):
                if self._confirm(stored._replace(replayed=newer)):
                    cause = stored.damage or "Redis has an older copy than the archive."
                    yield self._finding(subject, cause, "Took the archive's copy.")
                    return
                continue
            if stored.replayed is None:
                yield Finding(subject, stored.damage or "", repairable=False)
                return
            damage = stored.damage or self._index_damage(stored)
            if damage is None:
                break
            if self._confirm(stored):
                yield self._finding(subject, damage, _rebuilt(stored))
                break
        # A review is read through its game, so it cannot be judged while the snapshot is still damaged.
        if (self._repair or not stored.damage) and stored_reviews.is_damaged(self._services, game_id):
            if self._repair:
                stored_reviews.remove(self._services, game_id)
            yield self._finding(subject, "The review is garbled.", "Removed it; it can be asked for again.")

    def _index_damage(self, stored: StoredGame) -> str | None:
        assert stored.snapshot
        if stored.raw.archived:
            return None
        if not stored.raw.scheduled and due_at(self._services, stored.snapshot) is not None:
            return "It is missing from the workers' schedule."
        try:
            misindexed = self._services.games.misindexed(stored.snapshot)
        except DamagedGame:
            misindexed = True
        return "An index lacks it, or has it wrongly." if misindexed else None

    def _confirm(self, stored: StoredGame) -> bool:
        """Whether the game is still as it was read. If so, and if asked, it is repaired in the same step."""
        assert stored.replayed
        if self._repair:
            return overwrite(self._services, stored, stored.replayed)
        return stored.raw.archived or self._inventory.read(stored.replayed.game.id).snapshot == stored.raw.snapshot

    def _check_leftovers(self, game_id: str, traces: list[Trace]) -> Iterator[Finding]:
        if archived := self._services.games.archived.copy_of(game_id):  # its webhooks can still be sent
            traces = [trace for trace in traces if ":webhooks:" not in trace.key]
        if self._inventory.count_leftovers(game_id, traces, remove=self._repair):
            places = ", ".join(sorted({trace.key.split(":")[2] for trace in traces}))
            damage = f"The log and the snapshot are both gone, and it is still in: {places}."
            rest = "The archive has a copy." if archived else "Only a backup can bring it back."
            yield self._finding(f"Game {game_id}", damage, f"Removed it from there. {rest}")

    def _finding(self, subject: str, damage: str, repair: str) -> Finding:
        return Finding(subject, damage, repair=repair if self._repair else None)


def _rebuilt(stored: StoredGame) -> str:
    assert stored.replayed
    game = stored.replayed.game
    if stored.damage is None:
        return "Indexed it again."
    if stored.snapshot or not game.people:
        return "Rebuilt the snapshot."
    remedy = "its app can issue new tokens" if game.setup.app else "importing a backup brings them back"
    return f"Rebuilt the snapshot, but its tokens and invites were lost with the old one: {remedy}."
