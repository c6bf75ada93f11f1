"""Leaderboards."""

from api.framework.context import required_app, services
from api.framework.routing import Routes
from engine.ranking.ratings import Ranked, Rating, Record
from schemas.base import Json
from schemas.fields import read_member
from schemas.leaderboards import LeaderboardAnswer, LeaderboardQuery, leaderboard_json
from schemas.pools import PoolName
from services.ranking import leaderboards

blueprint = Routes("pools", "An app's ratings. A ticket or a game with `pool` is rated there.", "/v1/app/pools")

EXAMPLE_RANK = Ranked("user-17", "ranked", 1, Record(Rating(1688, 131), games=12, wins=9))


@blueprint.operation(
    "GET",
    "/<pool>/players",
    query=LeaderboardQuery,
    answer=LeaderboardAnswer,
    answer_example=leaderboard_json([EXAMPLE_RANK], has_more=False),
    errors=("forbidden", "storage_unavailable"),
    key="app",
)
def list_pool_players(pool: str, query: Json) -> Json:
    """See a pool's leaderboard, best first.

    A player joins it when their first rated game is over. A pool that has had none is empty.
    """
    app, name = required_app(), read_member("pool", PoolName(), pool)
    return leaderboard_json(*leaderboards.page(services(), app, name, query["cursor"], query["limit"]))
