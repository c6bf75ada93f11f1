"""A pool's leaderboard, and a player's place in it."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from typing import Any

from marshmallow import ValidationError

from engine.ranking.ratings import Ranked
from schemas.app_fields import PlayerId
from schemas.base import Answer, Json, Strict
from schemas.fields import Items, Object, Text, Whole

_LONGEST_CURSOR = 700
_SCORE = Whole(-(10**9), 10**9)


class _Cursor(Text):
    """The score and the id of the last player shown."""

    def read(self, value: Any) -> Any:
        try:
            score, _, player = super().read(value).partition(".")
            return _SCORE.read(int(score)), PlayerId().read(urlsafe_b64decode(f"{player}==").decode())
        except (ValueError, ValidationError):
            raise ValidationError("Must be the `next_cursor` of an earlier page.") from None


class LeaderboardQuery(Strict):
    limit = Whole(1, 100, load_default=20)
    cursor = _Cursor(_LONGEST_CURSOR, load_default=None, allow_none=False, doc="The `next_cursor` of the page before.")


class RatingAnswer(Answer):
    rank = Whole(1, doc="By `rating` less twice `deviation`. Equal players share the better rank, as in 1, 2, 2, 4.")
    rating = Whole(doc="A new player's is 1500.")
    deviation = Whole(0, doc="How uncertain the rating is. It falls as the player plays.")
    games = Whole(0)
    wins = Whole(0)


class _RankedPlayerAnswer(RatingAnswer):
    player = Text()


class LeaderboardAnswer(Answer):
    players = Items(Object(_RankedPlayerAnswer))
    next_cursor = Text(allow_none=True, doc="Null on the last page.")


def rating_json(ranked: Ranked) -> Json:
    (mean, deviation), games, wins = ranked.record
    return {"rank": ranked.rank, "rating": round(mean), "deviation": round(deviation), "games": games, "wins": wins}


def leaderboard_json(page: Sequence[Ranked], has_more: bool) -> Json:
    players = [{"player": ranked.player} | rating_json(ranked) for ranked in page]
    return {"players": players, "next_cursor": _cursor_after(page[-1]) if has_more else None}


def _cursor_after(last: Ranked) -> str:
    return f"{last.record.rating.score}.{urlsafe_b64encode(last.player.encode()).decode().rstrip('=')}"
