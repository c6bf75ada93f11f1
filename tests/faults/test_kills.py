from benchmarks.faults import RECOVERY_SECONDS, SHAPE, torment


def test_no_move_is_lost_or_doubled_and_no_table_sticks(start_service):
    """A short version of `make faults`."""
    report = torment(start_service(**SHAPE), games=10, kills=8, seed=1, tell=print)
    assert report.faults.keys() == {"api", "gunicorn", "worker", "redis", "queue", "stall"}
    assert report.moves > 0
    assert report.retries > 0
    assert max(report.standstills) <= RECOVERY_SECONDS
