from benchmarks.faults import RECOVERY_SECONDS, torment


def test_no_move_or_webhook_is_lost_no_game_is_damaged_and_no_table_sticks(tmp_path):
    """A short version of `make faults`."""
    report = torment(tmp_path, games=10, kills=12, seed=1, tell=print)
    assert report.faults.keys() == {"api", "gunicorn", "worker", "webhooks", "redis", "queue", "stall"}
    assert report.webhook_faults.keys() == {"stall", "fail"}
    assert min(report.moves, report.retries, report.webhooks, report.done["joins"]) > 0
    assert max(report.standstills) <= RECOVERY_SECONDS
