"""Which saves of an app's game cause a webhook."""

from engine.hosted.game import Game
from services.apps.registry import DEFAULT_BACKLOG, Apps
from store.redis.outbox import Announcement, Webhook


def announcement(apps: Apps, before: Game, after: Game) -> Announcement | None:
    # A process whose apps file is out of date still records it, so that adding an app loses none.
    app = apps.by_name.get(after.setup.app or "")
    if (app and not app.webhook_url) or not (event := _event(before, after)):
        return None
    scores = after.standing.scores
    webhook = Webhook(after.id, event, after.updated, after.status, after.version, after.turn, scores, after.winner)
    return Announcement(webhook, app.webhook_backlog if app else DEFAULT_BACKLOG)


def _event(before: Game, after: Game) -> str | None:
    new = before.revision == 0
    if after.over:  # one that is over from the start is an imported replay
        return None if new or before.over else f"game.{after.status}"
    turn = _persons_turn(after)
    return "game.turn" if turn and (new or turn != _persons_turn(before)) else None


def _persons_turn(game: Game) -> tuple[int, int] | None:
    """The hand and step at which a person is to move. It stays the same while others come and go."""
    if game.status != "active" or game.cpu_to_move:
        return None
    return game.hand.standing.hand_number, game.hand.step
