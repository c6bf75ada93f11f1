"""What the service refuses, beyond what the engine does. Each `code` is the one that the API reports."""

from typing import Any


class ServiceError(Exception):
    """The message says what to change. `extra` becomes further members of the problem document."""

    code = "internal_error"

    def __init__(self, detail: str, **extra: Any) -> None:
        super().__init__(detail)
        self.extra = extra


class TryLater(ServiceError):
    """The same request may succeed after `retry_after` seconds."""

    def __init__(self, detail: str, retry_after: int = 1) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class MalformedJson(ServiceError):
    code = "malformed_json"


class Unauthorized(ServiceError):
    code = "unauthorized"


class Forbidden(ServiceError):
    code = "forbidden"


class Sealed(ServiceError):
    code = "sealed"


class HintsDisabled(ServiceError):
    code = "hints_disabled"


class NotFound(ServiceError):
    code = "not_found"


class StaleVersion(ServiceError):
    """Raised with `view`, the caller's current view as JSON."""

    code = "stale_version"


class NotYourTurn(ServiceError):
    code = "not_your_turn"


class GameNotStarted(ServiceError):
    code = "game_not_started"


class GameStarted(ServiceError):
    code = "game_started"


class GameNotFinished(ServiceError):
    code = "game_not_finished"


class SeatTaken(ServiceError):
    code = "seat_taken"


class AlreadyEntered(ServiceError):
    """Raised with `game_id`, the player's entry."""

    code = "already_entered"


class CannotUndo(ServiceError):
    code = "cannot_undo"


class NotOverdue(ServiceError):
    """Raised with `view`, the caller's current view as JSON."""

    code = "not_overdue"


class IdempotencyKeyReused(ServiceError):
    code = "idempotency_key_reused"


class TooLarge(ServiceError):
    code = "too_large"


class UnsupportedMediaType(ServiceError):
    code = "unsupported_media_type"


class InvalidReplay(ServiceError):
    code = "invalid_replay"


class RateLimited(TryLater):
    code = "rate_limited"


class Overloaded(TryLater):
    code = "overloaded"


class ServiceUnavailable(TryLater):
    code = "storage_unavailable"
