"""The job that plays CPU turns and runs the clocks."""

from services.hosting import turns
from workers.context import services


def advance(game_id: str, revision: int | None) -> None:
    turns.advance(services(), game_id, revision)
