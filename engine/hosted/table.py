"""The rules for the people at a table: whom it waits for, which seats are free, and when it pauses or ends."""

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
    """In seconds. Before the deal, `turn_seconds` is used for a table that has no `patience_seconds`."""
    setup = game.setup
    return setup.patience_seconds or (setup.turn_seconds if game.status == "waiting" else None)


def overdue_at(game: Game) -> int | None:
    """From when a stand-in may be called for those whom the table is waiting for."""
    seconds = patience(game)
    return game.since + 1000 * seconds if seconds and waiting_for(game) else None


def abandons_at(game: Game, grace_seconds: int) -> int | None:
    """A rated game's pauses share one grace period, or a loser could put off the end by making one move a day."""
    if game.status == "paused" and game.setup.pool:
        return game.updated + 1000 * grace_seconds - game.paused_ms
    return game.since + 1000 * grace_seconds if game.status in ("waiting", "paused") else None


def is_invite_used(game: Game, seat: int) -> bool:
    """At a private table, nobody but the invite's holder can have taken the seat."""
    return seat in game.access.used or (game.seats[seat].kind == "human" and not game.setup.public)


def has_unused_invite(game: Game, seat: int) -> bool:
    return game.access.invites[seat] is not None and not is_invite_used(game, seat)


def reserved_seats(game: Game) -> tuple[int, ...]:
    """The open seats that a stranger cannot take."""
    if not game.access.kept:
        return game.reserved
    return tuple(seat for seat in game.open_seats if seat in game.reserved or seat in game.access.kept)


def unreserved_seats(game: Game) -> list[int]:
    """The open seats that need no invite, in the order in which they are given out.

    Named seats come last, and before them the host's partner, since a friend's invite is most often for that seat.
    """
    free = [seat for seat in game.open_seats if seat not in reserved_seats(game)]
    return sorted(free, key=lambda seat: (bool(game.seats[seat].name), game.host in game.hand.sides.partners(seat)))


def is_deserted(game: Game) -> bool:
    """Whether everyone who has a seat at a waiting table is away."""
    return game.status == "waiting" and bool(game.seated) and not game.present


def has_nobody_left(game: Game) -> bool:
    """Whether a waiting table has no person, or only people who have not accepted it as a rematch."""
    return game.status == "waiting" and all(seat in game.awaited for seat in game.seated)


def was_called_off(game: Game) -> bool:
    return game.status == "abandoned" and not game.dealt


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
    if game.setup.contest and not game.people:  # or CPUs would play out the contest's deals, and so reveal them
        return StatusChanged("abandoned")
    for side, seats in enumerate(game.hand.sides.seats):
        voters = [seat for seat in game.present if seat in seats]
        if voters and all(seat in game.resigning for seat in voters):
            return resignation_by(game, side)
    if game.people and not game.present:
        return StatusChanged("paused") if game.status == "active" else None
    return StatusChanged("active") if game.status == "paused" else None
