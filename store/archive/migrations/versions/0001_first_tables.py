"""The archive's first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

NAME = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "archive",
        sa.Column("id", NAME, nullable=False),
        sa.Column("writes", sa.BigInteger(), nullable=False),
        sa.Column("last_erasure", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "contest_entrants",
        sa.Column("contest", NAME, nullable=False),
        sa.Column("player", NAME, nullable=False),
        sa.Column("app", NAME, nullable=False),
        sa.Column("game_id", NAME, nullable=False),
        sa.Column("seat", sa.SmallInteger(), nullable=False),
        sa.PrimaryKeyConstraint("contest", "player"),
    )
    op.create_index(op.f("ix_contest_entrants_game_id"), "contest_entrants", ["game_id"])
    op.create_index("ix_contest_entrants_player", "contest_entrants", ["app", "player"])
    op.create_table(
        "contest_scores",
        sa.Column("game_id", NAME, nullable=False),
        sa.Column("side", sa.SmallInteger(), nullable=False),
        sa.Column("contest", NAME, nullable=False),
        sa.Column("margins", sa.Text(), nullable=False),
        sa.Column("quit", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "side"),
    )
    op.create_index(op.f("ix_contest_scores_contest"), "contest_scores", ["contest"])
    op.create_table(
        "contests",
        sa.Column("id", NAME, nullable=False),
        sa.Column("app", NAME, nullable=False),
        sa.Column("closes_at", sa.BigInteger(), nullable=False),
        sa.Column("fields", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_contests_open", "contests", ["app", "closes_at"])
    op.create_table(
        "game_players",
        sa.Column("game", sa.BigInteger(), nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.SmallInteger(), nullable=False),
        sa.Column("player", sa.LargeBinary(), nullable=False),
    )
    op.create_index(op.f("ix_game_players_game"), "game_players", ["game"])
    op.create_index("ix_game_players_player", "game_players", ["player", "status", "stamp"])
    op.create_table(
        "games",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("id", NAME, nullable=False),
        sa.Column("status", NAME, nullable=False),
        sa.Column("updated", sa.BigInteger(), nullable=False),
        sa.Column("app", NAME, nullable=True),
        sa.Column("stamp", sa.BigInteger(), nullable=True),
        sa.Column("public_kind", NAME, nullable=True),
        sa.Column("listing", NAME, nullable=True),
        sa.Column("run", NAME, nullable=True),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("content_end", sa.LargeBinary(), nullable=False),
        sa.Column("review", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("id", name=op.f("uq_games_id")),
    )
    op.create_index(
        "ix_games_app",
        "games",
        ["app", "status", "stamp"],
        sqlite_where=sa.text("app IS NOT NULL"),
        postgresql_where=sa.text("app IS NOT NULL"),
    )
    op.create_index(
        "ix_games_public",
        "games",
        ["public_kind", "status", "listing"],
        sqlite_where=sa.text("public_kind IS NOT NULL"),
        postgresql_where=sa.text("public_kind IS NOT NULL"),
    )
    op.create_index(
        "ix_games_run",
        "games",
        ["run"],
        sqlite_where=sa.text("run IS NOT NULL"),
        postgresql_where=sa.text("run IS NOT NULL"),
    )
    op.create_index(op.f("ix_games_updated"), "games", ["updated"])
    op.create_table(
        "rating_changes",
        sa.Column("game_id", NAME, nullable=False),
        sa.Column("seat", sa.SmallInteger(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "seat"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "rating_counts",
        sa.Column("app", NAME, nullable=False),
        sa.Column("pool", NAME, nullable=False),
        sa.Column("sort_key", sa.Integer(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("app", "pool", "sort_key"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ratings",
        sa.Column("app", NAME, nullable=False),
        sa.Column("player", NAME, nullable=False),
        sa.Column("pool", NAME, nullable=False),
        sa.Column("mean", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("sort_key", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("app", "player", "pool"),
        info={"exported": True, "grows": "games"},
        sqlite_with_rowid=False,
    )
    op.create_index("ix_ratings_leaderboard", "ratings", ["app", "pool", "sort_key", "player"])
    op.create_table(
        "results",
        sa.Column("ended", sa.BigInteger(), nullable=False),
        sa.Column("games", sa.SmallInteger(), nullable=False),
        sa.Column("wins", sa.SmallInteger(), nullable=False),
        sa.Column("hands", sa.SmallInteger(), nullable=False),
        sa.Column("lone_hands", sa.SmallInteger(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("bags", sa.SmallInteger(), nullable=False),
        sa.Column("contracts", sa.SmallInteger(), nullable=False),
        sa.Column("contracts_made", sa.SmallInteger(), nullable=False),
        sa.Column("nils", sa.SmallInteger(), nullable=False),
        sa.Column("nils_made", sa.SmallInteger(), nullable=False),
        sa.Column("own_hands", sa.SmallInteger(), nullable=False),
        sa.Column("own_bids", sa.SmallInteger(), nullable=False),
        sa.Column("own_tricks_bid", sa.SmallInteger(), nullable=False),
        sa.Column("own_tricks_won", sa.SmallInteger(), nullable=False),
        sa.Column("own_nils", sa.SmallInteger(), nullable=False),
        sa.Column("own_nils_made", sa.SmallInteger(), nullable=False),
        sa.Column("own_spades", sa.SmallInteger(), nullable=False),
        sa.Column("own_aces", sa.SmallInteger(), nullable=False),
        sa.Column("quits", sa.SmallInteger(), nullable=False),
        sa.Column("player", sa.LargeBinary(), nullable=False),
        sa.Column("game_id", NAME, nullable=False),
        sa.Column("pool", NAME, nullable=False),
        sa.PrimaryKeyConstraint("player", "game_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "runs",
        sa.Column("id", NAME, nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_with_rowid=False,
    )
