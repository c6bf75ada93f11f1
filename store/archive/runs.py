"""The record that each run of rematches shares, kept for as long as the archive has one of its games."""

from collections.abc import Collection, Mapping

from sqlalchemy import Column, Connection, Table, Text, exists, select

from store.archive.schema import Name, metadata, upsert

runs = Table(
    "runs",
    metadata,
    Column("id", Name, primary_key=True),
    Column("record", Text, nullable=False),  # JSON, as Redis had it
    sqlite_with_rowid=False,
)


def record_of(db: Connection, run_id: str) -> str | None:
    record: str | None = db.scalar(select(runs.c.record).where(runs.c.id == run_id))
    return record


def write(db: Connection, records: Mapping[str, str]) -> None:
    if records:
        insert = upsert(db, runs)
        replacing = insert.on_conflict_do_update(index_elements=["id"], set_={"record": insert.excluded.record})
        db.execute(replacing, [{"id": run_id, "record": record} for run_id, record in records.items()])
        remove_unused(db, records.keys())


def remove_unused(db: Connection, run_ids: Collection[str]) -> None:
    if run_ids:
        games = metadata.tables["games"]
        db.execute(runs.delete().where(runs.c.id.in_(list(run_ids)), ~exists().where(games.c.run == runs.c.id)))
