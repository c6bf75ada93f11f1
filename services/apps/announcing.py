"""Which saves of an app's game, and which of its tickets, cause a webhook."""

from engine.hosted.game import Game
from schemas.tickets import TICKET_MATCHED
from services.apps.registry import DEFAULT_BACKLOG, Apps
from store.redis.outbox import Announcement, Webhook


def announcement(apps: Apps, before: Game, after: Game) -> Announcement | None:
    if not (backlog := _backlog(apps, after.setup.app or "")) or not (event := _event(before, after)):
        return None
    scores = after.standing.scores
    webhook = Webhook(after.id, event, after.updated, after.status, after.version, after.turn, scores, after.winner)
    return Announcement(webhook._replace(deadline=after.deadline), backlog)


def ticket_announcement(apps: Apps, app: str, game_id: str, at: int, ticket_id: str, seat: int) -> Announcement | None:
    webhook = Webhook(game_id, TICKET_MATCHED, at, "matched", 0, None, (), None, (ticket_id, seat))
    return Announcement(webhook, backlog) if (backlog := _backlog(apps, app)) else None


def _backlog(apps: Apps, name: str) -> int:
    """How many of the app's webhooks may wait, which is 0 if it takes none.

    A process whose apps file is out of date still records them, so that adding an app loses none.
    """
    app = apps.by_name.get(name)
    return DEFAULT_BACKLOG if app is None else app.webhook_backlog if app.webhook_url else 0


def _event(before: Game, after: Game) -> str | None:
    new = before.revision == 0
    if after.over:  # one that is over from the start is an imported replay
        return None if new or before.over else f"game.{after.status}"
    turn = _persons_turn(after)
    return "game.turn" if turn and (new or turn != _persons_turn(before)) else None


def _persons_turn(game: Game) -> tuple[int, int] | None:
    """The hand and step at which a person's turn began. One turn can hold a look and a bid, or a whole pass."""
    if game.status != "active" or game.cpu_to_move:
        return None
    hand = game.hand
    if hand.bidding:
        taken = hand.looked.count(game.turn)
    else:
        taken = hand.passers[: len(hand.passes)].count(game.turn) if hand.passing else 0
    return hand.standing.hand_number, hand.step - taken
