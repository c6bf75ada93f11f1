"""A person's cut of the deck, which is mixed into every later deal."""

from engine.hosted.game import MAX_EVENTS, Game, replace_at
from services.errors import Forbidden
from services.hosting.drafts import Draft, change
from services.hosting.moves import require_unfinished
from services.hosting.tokens import seat_of
from services.runtime.wiring import Services


def cut_deck(services: Services, game_id: str, token: str | None, text: str) -> Game:
    """It replaces the seat's earlier cut. The log gets it with the next deal, so it is no event."""

    def cut(draft: Draft) -> None:
        game = draft.game
        seat = seat_of(game, token)
        if game.setup.contest:
            raise Forbidden("A contest takes no cuts, since every entry gets the same deals.")
        if game.setup.deals is None:
            raise Forbidden("This game has no `deal_commitment`, so a cut would not change its deals.")
        require_unfinished(game)
        if game.cuts[seat] == text:
            return
        if game.revision >= MAX_EVENTS:
            raise Forbidden(f"This game has been changed {MAX_EVENTS} times, and takes no more cuts.")
        draft.game = game._replace(cuts=replace_at(game.cuts, seat, text))

    return change(services, game_id, cut)[0].game


def next_hand_to_deal(game: Game) -> int:
    return game.hand.standing.hand_number + (game.status != "waiting")
