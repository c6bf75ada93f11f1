"""Conceding a game: by a side's own people, or by the game's app."""

from marshmallow import ValidationError

from engine.cards import SEAT_NAMES
from engine.hosted.game import Game, resignation_by
from engine.hosted.records import Occupant, ResignVote
from schemas.sides import side_number
from services.errors import Forbidden
from services.hosting.drafts import Draft, change
from services.hosting.moves import Outcome, require_in_play, require_room_in_log, require_unfinished
from services.hosting.revoking import vacate
from services.hosting.tokens import holds_seat, seat_of, seat_or_app
from services.runtime.wiring import Services


def resign(services: Services, game_id: str, token: str | None, app: str | None, side_name: str | None) -> Outcome:
    def concede(draft: Draft) -> int | None:
        game = draft.game
        seat = seat_or_app(game, token, app)
        side = _conceding_side(game, seat, side_name)
        if game.resigned == side:  # the request was sent again
            return seat
        require_in_play(game)
        if not game.setup.rules.partners:
            _resign_alone(services, draft, side)
        elif seat is None:
            draft.add(resignation_by(game, side))
        else:
            _vote(draft, seat)
        return seat

    draft, seat = change(services, game_id, concede)
    return Outcome(draft.game, seat if holds_seat(draft.game, token) else None, draft.records)


def _conceding_side(game: Game, seat: int | None, side_name: str | None) -> int:
    """The seat is None for the game's app."""
    sides = game.hand.sides
    named = None if side_name is None else side_number(side_name, sides, "side")
    if seat is None:
        if named is None:
            raise ValidationError({"side": [f"Name the side to forfeit: {' or '.join(sides.names)}."]})
        return named
    if named not in (None, sides.of(seat)):
        raise Forbidden("A seat's token resigns only its own side. The game's app can forfeit any, with no token.")
    return sides.of(seat)


def _vote(draft: Draft, seat: int) -> None:
    """The side concedes at once, unless the caller's partner is present and has yet to agree."""
    draft.set_away(seat, False)
    game, sides = draft.game, draft.game.hand.sides
    if all(partner not in game.present or partner in game.resigning for partner in sides.partners(seat)):
        draft.add(resignation_by(game, sides.of(seat)))
    elif seat not in game.resigning:
        draft.add(ResignVote(seat, True))


def _resign_alone(services: Services, draft: Draft, seat: int) -> None:
    """In cutthroat the others play on against a CPU, so only the last person's resignation ends the game."""
    game = draft.game
    if game.people == [seat]:
        draft.add(resignation_by(game, seat))
    elif seat in game.people:
        vacate(services, draft, seat, Occupant("cpu"))
    elif game.attendance[seat].gave_up is None:  # otherwise the app has sent its request again
        raise ValidationError({"side": [f"{SEAT_NAMES[seat]} is a CPU. Only a person's seat can be forfeited."]})


def withdraw(services: Services, game_id: str, token: str | None) -> Outcome:
    def take_back(draft: Draft) -> int:
        seat = seat_of(draft.game, token)
        require_unfinished(draft.game)
        if seat in draft.game.resigning:
            require_room_in_log(draft.game)
            draft.add(ResignVote(seat, False))
        return seat

    draft, seat = change(services, game_id, take_back)
    return Outcome(draft.game, seat, draft.records)
