from benchmarks.faults import RECOVERY_SECONDS, torment
from tests.support.postgres_server import PostgresServer


def test_no_move_or_webhook_is_lost_no_game_is_damaged_and_no_table_sticks(tmp_path, postgres_server, cleanup):
    """A short version of `make faults`."""
    postgres = cleanup.enter_context(PostgresServer())  # the shared one must not be killed
    report = torment(tmp_path, games=10, kills=14, seed=1, tell=print, postgres=postgres)
    parts = {"api", "gunicorn", "worker", "webhooks", "archiver", "redis", "queue", "database"}
    assert report.faults.keys() == {*parts, "stall"}
    assert report.webhook_faults.keys() == {"stall", "fail"}
    assert min(report.moves, report.retries, report.webhooks, report.trips["came back"]) > 0
    assert min(report.done["joins"], report.done["rated games"]) > 0
    assert max(report.standstills) <= RECOVERY_SECONDS
