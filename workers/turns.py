"""The jobs that play CPU turns and run the clocks."""

from services.hosting import turns
from workers.context import services


def advance(game_id: str, revision: int | None) -> None:
    turns.advance(services(), game_id, revision)


def search(game_id: str) -> None:
    turns.search(services(), game_id)
