"""Creating a contest, entering it, and reading its standings. Contests live in the archive, and entries are games."""

import secrets
from collections.abc import Collection

from marshmallow import ValidationError
from sqlalchemy import Connection

from engine.cards import SEATS
from engine.errors import GameIsOver
from engine.hosted.clock import now
from engine.hosted.fair_deals import new_chain
from engine.hosted.game import Game
from engine.ranking.contests import Contest, Place, entrants_of, standings
from engine.rules import FixedLengthRules
from schemas.base import Json
from schemas.contests import CONTEST_CPU
from schemas.games import GAME_ID
from schemas.views import time_json
from services.archiving import writing
from services.errors import AlreadyEntered, Forbidden, NotFound
from services.hosting import tables
from services.hosting.repeats import RepeatKey, codes_for
from services.runtime.ceiling import require_space
from services.runtime.fairness import give_way
from services.runtime.wiring import Services
from store.archive import contests as stored
from store.redis.app_games import ALL, FORMER

MOST_OPEN_CONTESTS = 1000  # for each app
MOST_ENTRANTS = 20_000  # players in one contest. Its standings are worked out from all of them

_LATEST_CLOSE = 10**13  # the year 2286
_OWED_GAMES_LOOKED_AT = 100
_LATEST_GAMES_LOOKED_AT = 50  # of each player who enters
_SCORES_IN_ONE_GO = 200


def create_contest(services: Services, app: str, options: Json, key: RepeatKey | None) -> Contest:
    """`options` is a loaded `schemas.contests.NewContestRequest`."""
    _require_archive(services)
    require_space(services)
    contest_id = codes_for(services, key, options).code("contest")
    with services.archive.writing() as db:
        if repeated := stored.find(db, app, contest_id):
            return repeated
        if not now() < options["closes_at"] < _LATEST_CLOSE:
            raise ValidationError({"closes_at": ["Must be in the future, and before the year 2286."]})
        if stored.count_open(db, app, now()) >= MOST_OPEN_CONTESTS:
            raise Forbidden(f"An app may have {MOST_OPEN_CONTESTS} contests open at once.")
        contest = Contest(
            id=contest_id,
            app=app,
            closes_at=options["closes_at"],
            rules=FixedLengthRules(**options["rules"].by_name() | {"max_hands": options["hands"]}),
            level=options["level"],
            deals=new_chain(),
            bot_seed=secrets.randbits(30),
            metadata=options.get("metadata", "{}"),
        )
        stored.add(db, contest)
    return contest


def enter(services: Services, options: Json, app: str | None, key: RepeatKey | None) -> tables.Created:
    """`options` is a loaded `schemas.new_games.NewGameRequest` that names a contest."""
    if app is None:
        raise Forbidden("Only an app may give `contest`, with its key in the X-API-Key header.")
    contest = load_contest(services, app, options["contest"])
    for seat, choice in enumerate(options["seats"]):
        if choice not in ("human", "open", CONTEST_CPU, contest.level):
            raise ValidationError({f"seats.{SEATS[seat]}": [f"Every CPU in this contest is `{contest.level}`."]})

    def open_entry(services: Services, game: Game, *, with_cpu_moves: bool) -> Game | None:
        setup = game.setup._replace(
            contest=contest.id, closes_at=contest.closes_at, deals=contest.deals, bot_seed=contest.bot_seed
        )
        # The game is saved inside the transaction, so a request that fails does not use up its players' one entry.
        with services.archive.writing() as db:
            _admit(services, db, contest, game)
            return tables.open_table(services, game._replace(setup=setup), with_cpu_moves=with_cpu_moves)

    seats = [contest.level if choice == CONTEST_CPU else choice for choice in options["seats"]]
    options = options | {"rules": contest.rules, "level": contest.level, "seats": seats}
    return tables.create_game(services, options, app, key, open_entry)


def _admit(services: Services, db: Connection, contest: Contest, game: Game) -> None:
    players = game.app_data.players
    ids = list(players.values())
    entered = _entries_in_redis(services, contest, ids) | stored.entries_of(db, contest.id, ids)
    if game.id in entered.values():  # the same request again
        return
    if game.setup.created >= contest.closes_at:
        raise GameIsOver(f"The contest closed at {time_json(contest.closes_at)}.")
    for seat, player in players.items():
        if player in entered:
            detail = f"The player in players.{SEATS[seat]} has entered this contest already, in the game `game_id`."
            raise AlreadyEntered(detail, game_id=entered[player])
    if stored.count_entrants(db, contest.id) + len(players) > MOST_ENTRANTS:
        raise Forbidden(f"A contest may have {MOST_ENTRANTS} players, and this one has no room for these.")
    stored.set_entrants(db, contest.app, contest.id, game.id, players)


def _entries_in_redis(services: Services, contest: Contest, players: Collection[str]) -> dict[str, str]:
    """Each one's game, by player. If a commit failed after its game was saved, the archive does not know of it yet."""
    latest = {
        place.game_id
        for player in players
        for section in (ALL, FORMER)
        for place in services.app_games.page(contest.app, player, section, _LATEST_GAMES_LOOKED_AT, 0, None)
    }
    games = (game for game in services.games.load_many(list(latest)) if game.setup.contest == contest.id)
    return {player: game.id for game in games for player in entrants_of(game).values() if player in players}


def load_contest(services: Services, app: str, contest_id: str) -> Contest:
    _require_archive(services)
    with services.archive.reading() as db:
        contest = stored.find(db, app, contest_id) if GAME_ID.match(contest_id) else None
    if contest is None:
        raise NotFound("This app has no contest with that id.")
    return contest


def standings_of(services: Services, contest: Contest) -> list[Place]:
    """Entries that have only just ended are archived first, so that a player finds their own."""
    owed = writing.owed(services, _OWED_GAMES_LOOKED_AT)
    with services.archive.reading() as db:
        just_ended = stored.entries_among(db, contest.id, owed)
    writing.catch_up(services, just_ended)
    with services.archive.reading() as db:
        scores, players = stored.scores_in(db, contest.id), stored.players_by_seat(db, contest.id)
    if len(scores) < _SCORES_IN_ONE_GO:
        return standings(contest.rules, scores, players)
    return standings(contest.rules, scores, players, give_way)


def _require_archive(services: Services) -> None:
    if services.archive.url is None:
        raise ValidationError("Contests need the archive, and this service has none: set SPADES_DATABASE_URL.")
