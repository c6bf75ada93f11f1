"""Voting to concede a game."""

from engine.hosted.game import resignation_by
from engine.hosted.records import ResignVote
from services.hosting.drafts import Draft, change
from services.hosting.moves import Outcome, require_in_play, require_room_in_log, require_unfinished
from services.hosting.tokens import seat_of
from services.runtime.wiring import Services


def resign(services: Services, game_id: str, token: str | None) -> Outcome:
    """The team concedes at once, unless the caller's partner is present and has yet to agree."""

    def vote(draft: Draft) -> int:
        game = draft.game
        seat = seat_of(game, token)
        sides = game.hand.sides
        if game.resigned == sides.of(seat):  # the request was sent again
            return seat
        require_in_play(game)
        draft.set_away(seat, False)
        if all(partner not in game.present or partner in game.resigning for partner in sides.partners(seat)):
            draft.add(resignation_by(draft.game, sides.of(seat)))
        elif seat not in game.resigning:
            draft.add(ResignVote(seat, True))
        return seat

    draft, seat = change(services, game_id, vote)
    return Outcome(draft.game, seat, draft.records)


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
