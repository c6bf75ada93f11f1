"""Tables whose games come from tickets, some of which are cancelled, and are rated."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from engine.ranking.ratings import NEW_PLAYER
from tests.support.mixed_tables import MixedTable
from tests.support.player import Answer, Json
from tests.support.tables import Told


class RankedTable(MixedTable):
    """Each has a pool of its own, so it knows whom its tickets must meet, and every game that they may make."""

    def __init__(self, urls: Sequence[str], seed: int, move_seconds: float, app_key: str) -> None:
        super().__init__(urls, seed, move_seconds, app_key)
        self._pool = f"pool-{seed}"
        self._as_app = {"X-API-Key": app_key}
        self._outcomes: dict[str, Json] = {}  # each ticket as it was last shown
        self._rated_games: Counter[str] = Counter()  # by player
        self._erased: list[str] = []

    def owed_webhooks(self) -> set[tuple[str, str, int | None]]:
        matched = (ticket_id for ticket_id, ticket in self._outcomes.items() if ticket["game_id"])
        return super().owed_webhooks() | {("ticket.matched", ticket_id, None) for ticket_id in matched}

    def check(self) -> int:
        """A second seat for any ticket would be a game in the pool that this table was never told of."""
        moves = super().check()
        for ticket_id, told in self._outcomes.items():
            assert self._ask(f"/tickets/{ticket_id}").expect() == told, f"Ticket {ticket_id} is no longer {told}"
        for player in self._erased:
            self._check_player(player, [])
        games = [game for game in self._pages("/app/games", "games") if game["pool"] == self._pool]
        assert sorted(game["id"] for game in games) == sorted(told.game_id for told in self.games)
        changes = defaultdict(list)
        for game in games:
            for result in filter(itemgetter("player"), (game.get("results") or {}).values()):
                changes[result["player"]].append(result["rating_change"])
        counted = Counter({player: len(each) for player, each in changes.items()})
        assert counted == self._rated_games, f"{self._pool} rated {counted}, and not {self._rated_games}"
        expected = {player: (len(each), NEW_PLAYER.mean + sum(each)) for player, each in changes.items()}
        board = self._pages(f"/app/pools/{self._pool}/players", "players")
        found = {row["player"]: (row["games"], row["rating"]) for row in board}
        assert found == expected, f"{self._pool} has {found}, but its games add up to {expected}"
        self.done["rating changes"] = sum(map(len, changes.values()))
        return moves

    def _play_game(self) -> None:
        tickets = self._random.choice((self._alone, self._partners, self._strangers))()
        seated = [self._settled(ticket) | ticket for ticket in tickets]
        if seated[0]["status"] == "cancelled":
            return
        assert len({ticket["game_id"] for ticket in seated}) == 1, f"These did not meet: {seated}"
        told = Told(seated[0]["game_id"], {ticket["seat"]: ticket["token"] for ticket in seated})
        self._of_the_app.add(told.game_id)
        self.done["rated games"] += 1
        self._play_out(told, self._get(told, seated[0]["seat"], ""))
        if told.finished:
            self._rated_games.update(ticket["player"] for ticket in tickets)
            if len(tickets) == 4:  # the other three must still be rated, once each
                self._erase(tickets[0]["player"])

    def _erase(self, player: str) -> None:
        self._ask(f"/app/players/{player}", "DELETE").expect()
        self._erased.append(player)
        del self._rated_games[player]
        self.done["erasures"] += 1

    def _alone(self) -> list[Json]:
        """Its cancellation races the CPUs."""
        ticket = self._ticket("ada", bots_after=0.2, rules=self._random.choice(("classic", "cutthroat")))
        self.leave.wait(self._random.uniform(0, 0.4))
        status = self._ask(f"/tickets/{ticket['id']}", "DELETE").status
        assert self._settled(ticket)["status"] == {204: "cancelled", 409: "matched"}[status]
        self.done["cancelled tickets"] += status == 204
        return [ticket]

    def _partners(self) -> list[Json]:
        return [self._ticket(player, partner=other, bots_after=0) for player, other in (("ada", "bo"), ("bo", "ada"))]

    def _strangers(self) -> list[Json]:
        """They are new, so that they need not wait for their ranges to widen."""
        return [self._ticket(f"stranger-{len(self._outcomes) + number}", bots_after=None) for number in range(4)]

    def _ticket(self, name: str, partner: str | None = None, rules: str = "classic", **options: Any) -> Json:
        options |= {"pool": self._pool, "rules": {"preset": rules, "max_hands": 1}, "turn_seconds": 3600}
        options |= {"player": f"{self._pool}-{name}", "partner": partner and f"{self._pool}-{partner}"}
        created = self._post_once("/v1/tickets", options, self._as_app, 201)
        self.done["tickets"] += 1
        return {"id": created["id"], "token": created["token"], "player": options["player"]}

    def _settled(self, ticket: Json) -> Json:
        found: Json = self._ask(f"/tickets/{ticket['id']}?wait=10").expect()
        while found["status"] == "waiting":  # a long poll ends early when its process shuts down
            found = self._ask(f"/tickets/{ticket['id']}?wait=10").expect()
        return self._outcomes.setdefault(ticket["id"], found)

    def _pages(self, path: str, name: str) -> list[Json]:
        page = self._ask(f"{path}?limit=100").expect()
        rows = list(page[name])
        while page["next_cursor"]:
            page = self._ask(f"{path}?limit=100&cursor={page['next_cursor']}").expect()
            rows += page[name]
        return rows

    def _ask(self, path: str, method: str = "GET") -> Answer:
        return self._answer_to(lambda api: api.request(method, f"/v1{path}", None, None, self._as_app))


def mixed_or_ranked(urls: Sequence[str], seed: int, move_seconds: float, app_key: str) -> MixedTable:
    """Every fourth table is ranked."""
    return (MixedTable if seed % 4 else RankedTable)(urls, seed, move_seconds, app_key)
