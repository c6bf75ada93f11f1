"""Delivers webhooks. A job only starts an app's senders, which are threads, so a slow receiver holds up no worker."""

import logging
import math
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from hashlib import sha256
from http import HTTPStatus

import orjson
import standardwebhooks
import urllib3

from engine.hosted.clock import now
from engine.hosted.game import Game
from engine.ranking.ratings import Change
from schemas.apps import Progress, app_game_json
from schemas.tickets import matched_ticket_json
from schemas.views import time_json
from services.apps.posting import Poster, Reply
from services.apps.registry import App
from services.runtime import metrics
from services.runtime.wiring import Services
from store.errors import DamagedGame, StorageUnavailable
from store.redis.outbox import Webhook
from store.redis.queues import WEBHOOKS

_logger = logging.getLogger(__name__)

DELIVER_JOB = "workers.webhooks.deliver"

# How long a webhook is reserved for the worker that is sending it. This is longer than any one try can take.
_LEASE_MS = 20_000
_FIRST_RETRY_MS = 3000
_DAY_MS = 24 * 3600 * 1000
_GIVE_UP_MS = 3 * _DAY_MS
_JITTER = 0.2  # each wait varies by this share, so that webhooks that failed together are not retried together
# A receiver that is down refuses at once, and trying its whole backlog at that speed would load Redis.
_FAILURES_BEFORE_PAUSING = 20
_PAUSE_SECONDS = 1
_RATINGS_WAIT_SECONDS = 3


def next_try(recorded: int, failed: int, not_before: float = 0) -> int | None:
    """When to try a failed webhook again, or None to give up. All times are in milliseconds.

    The wait equals the webhook's age, so it doubles each time, and no count of tries has to be stored.
    """
    age = failed - recorded
    if age >= _GIVE_UP_MS:
        return None
    wait = min(max(age, _FIRST_RETRY_MS), _DAY_MS) * random.uniform(1 - _JITTER, 1 + _JITTER)
    return round(max(failed + wait, not_before if math.isfinite(not_before) else 0))


def sweep(services: Services, is_paused: Callable[[str], bool]) -> None:
    """Queues a job for every app that has a webhook due and no job waiting."""
    if apps := [name for name in services.outbox.due(now()) if name in services.apps.by_name and not is_paused(name)]:
        waiting = services.queues.waiting(WEBHOOKS)
        for name in apps:
            if name not in waiting:
                services.queues.enqueue(WEBHOOKS, DELIVER_JOB, name, label=name)


class Sender:
    """Sends one app's webhooks: each bucket's one at a time, and several buckets' at once."""

    def __init__(self, services: Services, app: App) -> None:
        self._services, self._app = services, app
        self._poster = Poster(app.webhook_url, app.webhook_connections) if app.webhook_url else None
        self._connections = threading.Semaphore(app.webhook_connections)
        self._archive_thread = ThreadPoolExecutor(1)
        self._threads: dict[int, threading.Thread] = {}
        self._failures_in_a_row = 0
        self._paused_until: float = 0

    @property
    def paused(self) -> bool:
        """Whether the receiver has asked for no more webhooks: for a while with Retry-After, or for good with 410."""
        return now() < self._paused_until

    def start(self) -> list[threading.Thread]:
        """Gives a thread to each bucket that has a webhook due. Each ends when its bucket has no more."""
        for bucket in self._services.outbox.due(now()).get(self._app.name, []):
            if bucket not in self._threads or not self._threads[bucket].is_alive():
                self._threads[bucket] = threading.Thread(target=self._drain, args=(bucket,), daemon=True)
                self._threads[bucket].start()
        return list(self._threads.values())

    def _drain(self, bucket: int) -> None:
        try:
            while self._send_next(bucket):
                pass
        except StorageUnavailable as error:
            _logger.debug("Webhooks must wait for Redis: %s", error)
        except Exception:
            _logger.exception("A webhook could not be sent.", extra={"app": self._app.name})

    def _send_next(self, bucket: int) -> bool:
        outbox, app = self._services.outbox, self._app.name
        with self._connections:
            webhook = None if self.paused else outbox.claim(app, bucket, now(), now() + _LEASE_MS)
            if webhook is None:
                return False
            failure = self._try(webhook)
            self._failures_in_a_row = self._failures_in_a_row + 1 if failure else 0
            if self._failures_in_a_row > _FAILURES_BEFORE_PAUSING:
                time.sleep(_PAUSE_SECONDS)
        retry_at = next_try(webhook.at, now(), self._paused_until) if failure else None
        outbox.settle(app, webhook, retry_at)
        if failure:
            metrics.webhook_tried(app, "failed" if retry_at else "expired")
            fate = "will be tried again" if retry_at else "is given up"
            _logger.warning(
                "A webhook failed (%s), and %s.", failure, fate, extra={"app": app, "game": webhook.game_id}
            )
        return True

    def _try(self, webhook: Webhook) -> str | None:
        """Why it failed, if it did. The reason never quotes the URL or the answer, which may hold secrets or ids."""
        app = self._app
        try:
            game = self._services.games.load(webhook.game_id)
            if not (game and game.setup.app == app.name and self._poster):
                return None  # nobody is left to tell
            body = _body(webhook, game, self._rating_changes(webhook, game))
            reply = self._poster.post(body, _headers(app.webhook_secrets, _message_id(webhook), body))
        except (urllib3.exceptions.HTTPError, OSError, DamagedGame) as error:
            return type(error).__name__
        if not 200 <= reply.status < 300:
            self._pause_if_asked(reply)
            return f"status {reply.status}"
        metrics.webhook_tried(app.name, "delivered")
        return None

    def _rating_changes(self, webhook: Webhook, game: Game) -> dict[int, Change]:
        """The archive is asked in a thread of its own, so that a stalled database stops no webhook."""
        if not (game.setup.pool and game.over and webhook.status == game.status):
            return {}
        from services.ranking.leaderboards import rating_changes  # it loads SQLAlchemy, which only rated games need

        asked = self._archive_thread.submit(rating_changes, self._services, [game])
        try:
            return asked.result(_RATINGS_WAIT_SECONDS).get(game.id, {})
        except TimeoutError:
            asked.cancel()
            return {}

    def _pause_if_asked(self, reply: Reply) -> None:
        if reply.status == HTTPStatus.GONE:
            self._paused_until = math.inf
            _logger.error(
                "The webhook URL answered 410 Gone. This app's webhooks will wait until the worker is restarted.",
                extra={"app": self._app.name},
            )
        elif reply.retry_after:
            self._paused_until = max(self._paused_until, now() + 1000 * reply.retry_after)


def _headers(secrets: tuple[str, ...], message_id: str, body: bytes) -> dict[str, str]:
    sent = datetime.now(UTC)
    signatures = [standardwebhooks.Webhook(secret).sign(message_id, sent, body.decode()) for secret in secrets]
    return {
        "Content-Type": "application/json",
        "User-Agent": "spades-api",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(sent.timestamp())),
        "webhook-signature": " ".join(signatures),
    }


def _message_id(webhook: Webhook) -> str:
    """The time is part of it, since a game that a failover set back uses its versions again."""
    subject = webhook.ticket[0] if webhook.ticket else webhook.game_id
    return "msg_" + sha256(f"{subject} {webhook.version} {webhook.at}".encode()).hexdigest()[:32]


def _body(webhook: Webhook, game: Game, changes: dict[int, Change]) -> bytes:
    if webhook.ticket:
        data = matched_ticket_json(game, *webhook.ticket)
    else:
        moment = webhook.at, webhook.status, webhook.version, webhook.turn, webhook.scores, webhook.winner
        data = app_game_json(game, changes, Progress(*moment, webhook.deadline))
    return orjson.dumps({"type": webhook.type, "timestamp": time_json(webhook.at), "data": data})
