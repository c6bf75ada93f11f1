"""Revokes a seat's token, in every game that should lose it."""

from engine.hosted.game import replace_at
from engine.hosted.records import Occupant, SeatChanged, StatusChanged
from engine.hosted.table import has_nobody_left
from services.hosting.drafts import Draft, also_change
from services.hosting.linked_runs import linked_games
from services.hosting.tokens import hash_code
from services.runtime.wiring import Services


def replace_token(services: Services, draft: Draft, seat: int, token: str) -> None:
    """The person keeps the seat under a new token, in every game of the run in which they have it."""
    game = draft.game
    holder = game.holder_of(seat)
    sharing = _other_games_of(services, draft, seat)  # saving them ends the old token's streams there
    if game.run and holder:
        draft.game = game._replace(run=game.run.renewed(holder, hash_code(token)))
        return
    for each in (*sharing, draft):
        set_token(each, seat, hash_code(token), holder if sharing else None)


def vacate(services: Services, draft: Draft, seat: int, successor: Occupant) -> None:
    """The person loses the seat from this game onward. A game that is over goes on showing who played it."""
    game = draft.game
    later = [each for each in _other_games_of(services, draft, seat) if each.game.comes_after(game)]
    if game.run and (holder := game.holder_of(seat)) and game.access.number < game.run.latest:
        draft.game = game._replace(run=game.run.left_by(holder, game.access.number))
    for each in (*later, draft):
        set_token(each, seat, None)
        if not each.game.over:
            _hand_over(each, seat, successor)


def _other_games_of(services: Services, draft: Draft, seat: int) -> list[Draft]:
    """Where the seat's holder also sits. Older games are left out if the run has a record, which speaks for them."""
    game = draft.game
    if (holder := game.holder_of(seat)) is None:
        return []
    if game.run:
        found = (also_change(services, draft, game_id) for game_id in game.run.unfinished if game_id != game.id)
        others = [each for each in found if each]
    else:
        others = linked_games(services, draft) if game.access.linked else []
    return [each for each in others if each.game.holder_of(seat) == holder]


def set_token(draft: Draft, seat: int, hashed: str | None, holder: str | None = None) -> None:
    access = draft.game.access
    draft.set_access(
        tokens=replace_at(access.tokens, seat, hashed),
        holders=replace_at(access.holders, seat, holder),
        revoked=replace_at(access.revoked, seat, access.revoked[seat] + 1),
    )


def _hand_over(draft: Draft, seat: int, successor: Occupant) -> None:
    game = draft.game
    draft.add(
        SeatChanged(seat, Occupant("cpu", level=successor.level or game.setup.level) if game.dealt else successor)
    )
    if has_nobody_left(draft.game):
        draft.add(StatusChanged("abandoned"))
    else:
        draft.settle()
