"""Which of a bucket's public listings a game belongs in."""

from typing import get_args

from engine.hosted.game import Game
from engine.hosted.records import Status

SHELVES = ("public", "variants")  # variant games are listed apart, since an older client could not play them
LISTINGS = tuple(f"{shelf}:{name}" for shelf in SHELVES for name in ("all", *get_args(Status)))


def listing_of(game: Game) -> str:
    """The game's entry in the public listings, which sort as text. It is also the cursor for what follows."""
    return f"{game.setup.created:013d}.{game.id}"


def listings_with(game: Game) -> tuple[str, ...]:
    if not game.setup.public:
        return ()
    shelf = SHELVES[game.setup.rules.is_variant]
    return f"{shelf}:all", f"{shelf}:{game.status}"
