"""Who is the host of a table that has the role."""

from engine.cards import SEATS, seat_after
from engine.hosted.records import Occupant


def choose_host(seats: tuple[Occupant, ...], host: int | None, awaited: tuple[int, ...]) -> int | None:
    """The host keeps the role while present. Otherwise it goes clockwise, passing over the away and awaited."""
    if host is not None and seats[host].present:
        return host
    clockwise = (seat_after(host or 0, places) for places in range(len(SEATS)))
    seated = [seat for seat in clockwise if seats[seat].kind == "human"]
    return min(seated, key=lambda seat: (seats[seat].away, seat in awaited), default=None)
