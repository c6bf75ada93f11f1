"""Revokes a seat's token. Rematches share their tokens, so it goes from the games before and after this one too."""

from collections.abc import Callable
from contextlib import suppress

from engine.hosted.game import Access, Game, replace_at
from engine.hosted.records import Occupant, SeatChanged, StatusChanged
from services.errors import NotFound
from services.hosting.drafts import Draft, change
from services.hosting.tokens import hash_code
from services.runtime.wiring import Services
from store.errors import DamagedGame


def replace_token(services: Services, draft: Draft, seat: int, token: str) -> None:
    """The person keeps the seat, under a new token."""
    _wherever_the_token_is(services, draft, seat, lambda each: _set_token(each, seat, hash_code(token)))


def vacate(services: Services, draft: Draft, seat: int, successor: Occupant) -> None:
    """The person loses the seat. A game that is over goes on showing who played it."""

    def hand_over(each: Draft) -> None:
        _set_token(each, seat, None)
        game = each.game
        if game.over:
            return
        dealt = game.status != "waiting"
        each.add(SeatChanged(seat, Occupant("cpu", level=successor.level or game.setup.level) if dealt else successor))
        if dealt or each.game.seated:
            each.settle()
        else:
            each.add(StatusChanged("abandoned"))

    _wherever_the_token_is(services, draft, seat, hand_over)


def _set_token(draft: Draft, seat: int, hashed: str | None) -> None:
    game = draft.game
    access = game.access._replace(tokens=replace_at(game.access.tokens, seat, hashed))
    if game.rematch_id is None:  # the count keeps a repeated join, or a racing rematch, from bringing the token back
        access = access._replace(revoked=replace_at(access.revoked, seat, access.revoked[seat] + 1))
    draft.game = game._replace(access=access)


def _wherever_the_token_is(services: Services, draft: Draft, seat: int, edit: Callable[[Draft], None]) -> None:
    """The other games are saved first, so that a request that was cut short can be sent again."""
    hashed = draft.game.access.tokens[seat]

    def edit_if_shared(other: Draft) -> None:
        if other.game.access.tokens[seat] == hashed:
            edit(other)

    def follow(link: Callable[[Game], str | None]) -> None:
        game = draft.game
        with suppress(NotFound):
            while game_id := link(game):
                game = change(services, game_id, edit_if_shared)[0].game

    if hashed is not None:
        follow(_later)
        follow(_earlier)
    edit(draft)


def _later(game: Game) -> str | None:
    return game.access.later or game.rematch_id


def _earlier(game: Game) -> str | None:
    return game.access.earlier or game.previous_id


def delete_from_run(services: Services, game_id: str) -> bool:
    """Deletes a game, once those on either side lead to each other, so that a revocation still reaches both."""

    def link(neighbour: str, relink: Callable[[Access], Access]) -> None:
        def edit(draft: Draft) -> None:
            draft.game = draft.game._replace(access=relink(draft.game.access))

        with suppress(NotFound, DamagedGame):
            change(services, neighbour, edit)

    with suppress(DamagedGame):
        game = services.games.load(game_id)
        if game and (earlier := _earlier(game)) and (later := _later(game)):
            link(earlier, lambda access: access._replace(later=later))
            link(later, lambda access: access._replace(earlier=earlier))
    return services.games.delete(game_id)
