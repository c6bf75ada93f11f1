"""Creating hosted games, playing them again, and listing the public ones."""

from typing import NamedTuple

from engine.cards import seat_after
from engine.hosted.clock import now
from engine.hosted.game import Access, Game, new_game, replace_at, start_from
from engine.hosted.records import Occupant, Rematch, Setup, Status
from engine.rules import DEFAULT_RULES
from schemas.base import Json
from services.errors import GameNotFinished
from services.hosting.drafts import Draft, change, load_game, queue_of, save
from services.hosting.tokens import derived_code, issue_codes, new_code, seat_of, with_codes
from services.runtime.wiring import Services


class Created(NamedTuple):
    game: Game
    tokens: dict[int, str]
    invites: dict[int, str]


def create_game(services: Services, options: Json) -> Created:
    """`options` is a loaded `schemas.games.NewGameRequest`."""
    seats = tuple(
        Occupant(choice, name) if choice in ("human", "open") else Occupant("cpu", name, choice)
        for choice, name in zip(options["seats"], map(options["names"].get, range(4)), strict=True)
    )
    chosen = {name: options[name] for name in ("dealer", "level", "seed", "turn_seconds", "hints", "public")}
    start = start_from(options["position"]) if "position" in options else None
    setup = Setup(now(), options.get("rules", DEFAULT_RULES), seats, start=start, **chosen)
    tokens, invites = (issue_codes(seat for seat in range(4) if seats[seat].kind == kind) for kind in ("human", "open"))
    access = Access(new_code())
    access = access._replace(tokens=with_codes(access.tokens, tokens), invites=with_codes(access.invites, invites))
    return Created(_open_table(services, new_game(new_code(), setup, access)), tokens, invites)


def _open_table(services: Services, game: Game) -> Game:
    """Stores nothing if the id is taken."""
    services.queues.require_room(queue_of(game))
    draft = Draft(game)
    if not game.open_seats:
        draft.deal()
    save(services, draft)
    return draft.game


def rematch(services: Services, game_id: str, token: str | None) -> tuple[Game, int]:
    """The next game, and the caller's seat. Whoever had left is still away, so the table does not wait for them."""
    old = load_game(services, game_id)
    seat = seat_of(old, token)
    if old.status != "finished":
        raise GameNotFinished(f"Only a finished game has a rematch, and this one is {old.status}.")
    # The new id follows from the old game, so callers who race, or retry after a fault, all make the same game.
    new_id = old.rematch_id or derived_code(old.access, "rematch")

    def announce(draft: Draft) -> None:
        if draft.game.rematch_id is None:
            draft.add(Rematch(new_id))

    def sit_down(draft: Draft) -> None:
        if not draft.game.over:
            draft.set_away(seat, False)

    if old.rematch_id is None:
        seats = replace_at(old.seats, seat, old.seats[seat]._replace(away=False))
        setup = old.setup._replace(
            created=now(), seats=seats, dealer=seat_after(old.hand.dealer), seed=None, start=None
        )
        _open_table(services, new_game(new_id, setup, Access(new_code(), old.access.tokens)))
        change(services, game_id, announce)
    return change(services, new_id, sit_down)[0].game, seat


def list_games(
    services: Services, status: Status | None, cursor: str | None, limit: int, variants: bool = False
) -> tuple[list[Game], str | None]:
    """A page of public games, newest first, and the cursor of the next page if there is one."""
    listings = services.games.public(status, cursor, limit + 1, variants)
    games = services.games.load_listed(listings[:limit])
    # A game may have moved on between the two reads.
    return [game for game in games if status in (None, game.status)], listings[limit - 1] if listings[limit:] else None
