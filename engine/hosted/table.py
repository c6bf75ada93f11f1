"""The rules of the table, as against those of the cards: whom it waits for, which seats are free, when it ends."""

from engine.events import GameOver
from engine.hosted.game import Game, resignation_by
from engine.hosted.records import StatusChanged


def waiting_for(game: Game) -> list[int]:
    """The people who must act for the game to go on. Before the deal, that is the host and any who are awaited."""
    if game.status == "waiting":
        return [seat for seat in game.seated if seat in game.awaited or (seat == game.host and seat in game.present)]
    turn = game.turn
    return [turn] if turn is not None and game.status == "active" and game.seats[turn].present else []


def patience(game: Game) -> int | None:
    """In seconds. No clock runs before the deal, so until then its length serves a table that has no patience."""
    setup = game.setup
    return setup.patience_seconds or (setup.turn_seconds if game.status == "waiting" else None)


def overdue_at(game: Game) -> int | None:
    """From when a stand-in may be called for those whom the table is waiting for."""
    seconds = patience(game)
    return game.since + 1000 * seconds if seconds and waiting_for(game) else None


def has_unused_invite(game: Game, seat: int) -> bool:
    """Only a table with a host knows this of a seat that has been taken."""
    return game.setup.host is not None and game.access.invites[seat] is not None and seat not in game.access.used


def reserved_seats(game: Game) -> tuple[int, ...]:
    """The open seats that a stranger cannot take."""
    if not game.access.kept:
        return game.reserved
    kept = (seat for seat in game.access.kept if seat in game.open_seats and has_unused_invite(game, seat))
    return tuple(sorted({*game.reserved, *kept}))


def unreserved_seats(game: Game) -> list[int]:
    """The open seats that need no invite, in the order in which they are given out.

    The host's partner comes last, since a friend's invite is most often for that seat.
    """
    free = [seat for seat in game.open_seats if seat not in reserved_seats(game)]
    return free if game.host is None else sorted(free, key=lambda seat: game.host in game.hand.sides.partners(seat))


def is_deserted(game: Game) -> bool:
    """Whether everyone has left a waiting table that has a host."""
    return game.status == "waiting" and game.setup.host is not None and not game.present


def is_joinable(game: Game, now: int) -> bool:
    """Whether a stranger would find a free seat, and somebody waiting."""
    if game.status != "waiting" or not unreserved_seats(game) or not game.present:
        return False
    overdue = overdue_at(game)
    return overdue is None or now < overdue


def is_ready_to_deal(game: Game) -> bool:
    return game.status == "waiting" and not game.open_seats and not game.awaited


def follows_from_the_seats(game: Game) -> GameOver | StatusChanged | None:
    """A resignation that now has all its votes, a pause once every person is away, or the end of that pause."""
    if game.over or game.status == "waiting":
        return None
    for side, seats in enumerate(game.hand.sides.seats):
        voters = [seat for seat in game.present if seat in seats]
        if voters and all(seat in game.resigning for seat in voters):
            return resignation_by(game, side)
    if game.people and not game.present:
        return StatusChanged("paused") if game.status == "active" else None
    return StatusChanged("active") if game.status == "paused" else None
