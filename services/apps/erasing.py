"""Erases a player's id and names from an app's games, which still replay."""

from contextlib import suppress

from engine.hosted.game import Game
from engine.hosted.records import Occupant, Record, SeatChanged
from services.apps import index
from services.archiving import erased_bytes, writing
from services.archiving.ledgers import LEDGERS
from services.errors import Overloaded
from services.hosting.drafts import due_at
from services.ranking.matching import withdraw_player
from services.runtime.fairness import give_way
from services.runtime.wiring import Services
from store.archive import results, upkeep
from store.codec import encode_record, encode_setup
from store.errors import DamagedGame
from store.redis.saves import Save

_PAGE = 100
_ATTEMPTS = 25


def erase_player(services: Services, app: str, player: str) -> int:
    """How many games held the id. Each is saved by itself, so a request that was cut short can be sent again."""
    withdraw_player(services, app, player)
    erased, tried = 0, set[str]()
    # It looks again until nothing is left, since a rematch or a move may come at any time.
    while found := [game_id for game_id in _games_with(services, app, player) if game_id not in tried]:
        tried.update(found)
        for first in range(0, len(found), writing.BATCH):
            batch = found[first : first + writing.BATCH]
            writing.catch_up(services, batch)  # so that the player's opponents are rated against them first
            for game_id in batch:
                with suppress(DamagedGame):  # it is reported below, once the others are done
                    erased += _erase_from(services, game_id, player)
                give_way()
            writing.write(services, batch)
    _erase_from_the_archive(services, app, player)
    if damaged := sorted(tried & _games_with(services, app, player)):
        raise DamagedGame(f"A player could not be erased from damaged games, among them {', '.join(damaged[:10])}.")
    return erased


def _games_with(services: Services, app: str, player: str) -> set[str]:
    """It includes a game whose copy in the archive still has the id, after a request that was cut short."""
    found, before = set[str](), None
    while places := index.places(services, index.Search(app, player), _PAGE, before):
        found.update(place.game_id for place in places)
        before = places[-1]
    return found


def _erase_from_the_archive(services: Services, app: str, player: str) -> None:
    """What is kept apart from the games, such as ratings and the results of games that have expired."""
    with services.archive.writing() as db:
        results.erase_player(db, app, player)
        for ledger in LEDGERS:
            ledger.erase_player(db, app, player)
        upkeep.note_erasure(db)
    erased_bytes.empty_journal(services)


def _erase_from(services: Services, game_id: str, player: str) -> bool:
    for _ in range(_ATTEMPTS):
        game = services.games.load(game_id)
        if game is None or player not in game.app_data.everyone:
            return False
        changes = [record for record in services.games.all_records(game) if isinstance(record.fact, SeatChanged)]
        after, rewritten = _without(game, changes, player)
        if services.games.save(Save(game, after, [], due_at(services, after), rewritten)):
            return True
    raise Overloaded("One of this player's games is changing too fast. Send the request again.")


def _without(game: Game, changes: list[Record], player: str) -> tuple[Game, dict[int, str]]:
    """The game with no trace of the player, and the entries of its log that must be rewritten, by seq."""
    facts = [(record, record.fact) for record in changes if isinstance(record.fact, SeatChanged)]
    occupants = [(0, seat, occupant) for seat, occupant in enumerate(game.setup.seats)]
    occupants += [(record.seq, fact.seat, fact.occupant) for record, fact in facts]
    names = {(seat, who.name) for seq, seat, who in occupants if game.app_data.player_at(seat, seq) == player}

    # A name goes wherever its seat shows it: it may have been put on the seat before the player came.
    def unnamed(seat: int, occupant: Occupant) -> Occupant:
        return occupant._replace(name=None) if (seat, occupant.name) in names else occupant

    setup = game.setup._replace(seats=tuple(unnamed(*each) for each in enumerate(game.setup.seats)))
    rewritten = {0: encode_setup(setup)} if setup != game.setup else {}
    for record, fact in facts:
        if (occupant := unnamed(fact.seat, fact.occupant)) != fact.occupant:
            rewritten[record.seq] = encode_record(record._replace(fact=SeatChanged(fact.seat, occupant)), setup)
    seats = tuple(unnamed(*each) for each in enumerate(game.seats))
    app_data = game.app_data.without(player)
    return game._replace(setup=setup, seats=seats, app_data=app_data, revision=game.revision + 1), rewritten
