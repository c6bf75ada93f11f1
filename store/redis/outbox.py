"""Webhooks that have yet to be delivered. The save that causes one records it.

Each app has a sorted set in each bucket, by when its webhooks are next due, and the bucket has one more that says
when each app's first is. A webhook holds no player id and no metadata: they are added when it is sent, so that
erasing them from the game erases them here too.
"""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

import orjson

from store.redis.buckets import in_each_bucket
from store.redis.connections import Database
from store.redis.keys import BUCKETS, bucket_key, bucket_of
from store.redis.scripts import script


class Webhook(NamedTuple):
    """An event, and the parts of the game that will have moved on by the time that it is sent."""

    game_id: str
    type: str
    at: int
    status: str
    version: int
    turn: int | None
    scores: tuple[int, ...]
    winner: int | None
    ticket: tuple[str, int] | None = None  # for `ticket.matched`: the ticket's id, and its seat
    deadline: int | None = None


class Announcement(NamedTuple):
    webhook: Webhook
    backlog: int  # the most that its app may have waiting


class WebhookBacklog(NamedTuple):
    waiting: int
    dropped: int  # ever, because the backlog was full


def outbox_keys(bucket: int, app: str) -> list[str]:
    return [bucket_key(bucket, name) for name in (f"webhooks:{app}", "webhook-apps", "webhooks-dropped")]


def recording(app: str, announcement: Announcement) -> list[str | int]:
    """The arguments of `record_webhook`."""
    webhook, backlog = announcement
    return [app, _encode(webhook), str(webhook.at), math.ceil(backlog / len(BUCKETS))]


def _encode(webhook: Webhook) -> str:
    """A stored webhook is found again by its exact text, so optional fields that it lacked must stay out of it."""
    optional = 0 if webhook.deadline else 1 if webhook.ticket else 2
    return orjson.dumps(list(webhook[: len(webhook) - optional])).decode()


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(self, app: str, announcement: Announcement) -> None:
        keys = outbox_keys(bucket_of(announcement.webhook.game_id), app)
        self._database.commit(script("webhooks/add"), keys, recording(app, announcement))

    def due(self, by: float) -> dict[str, list[int]]:
        """For each app with a webhook due by then, the buckets that hold one."""
        found = in_each_bucket(
            self._database, lambda redis, bucket: redis.zrangebyscore(bucket_key(bucket, "webhook-apps"), "-inf", by)
        )
        buckets = defaultdict(list)
        for bucket, apps in zip(BUCKETS, found, strict=True):
            for app in apps:
                buckets[app.decode()].append(bucket)
        return dict(buckets)

    def claim(self, app: str, bucket: int, now: int, until: int) -> Webhook | None:
        """The webhook that has been due for longest. Unless it is settled first, it falls due again at `until`."""
        claimed = self._database.run(script("webhooks/claim"), outbox_keys(bucket, app), [app, now, until])
        if claimed is None:
            return None
        webhook = Webhook(*orjson.loads(claimed))
        return webhook._replace(scores=tuple(webhook.scores))

    def settle(self, app: str, webhook: Webhook, retry_at: int | None) -> None:
        """Removes a webhook, or sets its next try. One that has been deleted meanwhile stays deleted."""
        keys = outbox_keys(bucket_of(webhook.game_id), app)
        args: list[str | int] = [app, _encode(webhook), "" if retry_at is None else retry_at]
        self._database.run(script("webhooks/settle"), keys, args)

    def backlog(self) -> dict[str, WebhookBacklog]:
        """Of each app that has webhooks waiting, or has had any dropped."""
        dropped: Counter[str] = Counter()
        for counts in in_each_bucket(self._database, lambda redis, n: redis.hgetall(bucket_key(n, "webhooks-dropped"))):
            dropped.update({app.decode(): int(count) for app, count in counts.items()})
        return {app: WebhookBacklog(self._waiting(app), dropped[app]) for app in {*dropped, *self.due(math.inf)}}

    def _waiting(self, app: str) -> int:
        return sum(in_each_bucket(self._database, lambda redis, bucket: redis.zcard(outbox_keys(bucket, app)[0])))
