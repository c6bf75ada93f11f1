"""Which of a bucket's public listings a game belongs in."""

from typing import get_args

from engine.hosted.game import Game
from engine.hosted.records import Status

LISTED_KINDS = ("public", "variants")  # variant games have indexes of their own, so that a listing can leave them out
LISTINGS = tuple(f"{kind}:{name}" for kind in LISTED_KINDS for name in ("all", *get_args(Status)))


def listing_of(game: Game) -> str:
    """The game's entry in the public listings, which sort as text. It is also the cursor for what follows."""
    return f"{game.setup.created:013d}.{game.id}"


def listings_with(game: Game) -> tuple[str, ...]:
    if not game.setup.public:
        return ()
    kind = LISTED_KINDS[game.setup.rules.is_variant]
    return f"{kind}:all", f"{kind}:{game.status}"
