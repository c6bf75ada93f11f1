import math

import pytest
from redis.crc import key_slot

from engine.hosted.records import StatusChanged
from services.hosting.drafts import Draft
from store.errors import DamagedGame, StorageUnavailable
from store.redis.connections import connect
from store.redis.keys import BUCKETS, GAME_PARTS, bucket_key, bucket_of, game_key
from store.redis.redis_urls import parse_group
from store.redis.saves import Save
from tests.hosted import SEATS, Table, app_with, skip_ahead
from tests.support.service import local_settings


def paused(game):
    draft = Draft(game)
    draft.add(StatusChanged("paused"))
    return Save(game, draft.game._replace(revision=game.revision + 1), draft.records, None)


def test_a_save_from_an_old_read_changes_nothing(client):
    table = Table(client)
    old = table.game()
    table.step()
    new = table.game()
    assert not table.services.games.save(paused(old))
    assert (table.game(), len(table.events())) == (new, 2)
    assert table.services.games.save(paused(new))


def test_games_that_are_saved_together_are_all_saved_or_none_is(client):
    first = Table(client)
    first.post("resign", "S").expect()
    second = first.rematch("S")
    stale, games = second.game(), first.services.games
    unchanged = first.game()
    touched = Save(unchanged, unchanged._replace(revision=unchanged.revision + 1), [], None)
    second.step()
    assert (games.save(touched, paused(stale)), first.game()) == (False, unchanged)
    assert games.save(touched, paused(second.game()))
    assert (first.game(), second.game().status) == (touched.after, "paused")


def test_a_log_that_has_lost_entries_takes_no_more(client):
    table = Table(client)
    with table.services.redis.client() as redis:
        redis.rpop(game_key(table.id, "log"))
    with pytest.raises(DamagedGame, match="does not match"):
        table.services.games.save(paused(table.game()))


def test_the_count_of_active_games_follows_their_status(client):
    playing, paused_game, _waiting = Table(client), Table(client), Table(client, seats={"N": "open"})
    assert playing.services.games.count_active() == 2
    paused_game.post("leave", "S").expect()
    assert playing.services.games.count_active() == 1
    playing.post("resign", "S").expect()
    assert playing.services.games.count_active() == 0


@pytest.mark.parametrize("refusal", [("maxmemory", 1), ("min-replicas-to-write", 1)])
def test_a_refused_save_leaves_no_part_behind(start_redis, tmp_path, refusal):
    server = start_redis()
    table = Table(app_with(local_settings(tmp_path, redis_url=server.url)).test_client())
    game = table.game()
    with server.client() as redis:
        redis.config_set(*refusal)
        with pytest.raises(StorageUnavailable):
            table.services.games.save(paused(game))
        assert (table.game(), redis.llen(game_key(table.id, "log"))) == (game, 2)
        redis.config_set(refusal[0], 0)
    assert table.services.games.save(paused(game))


def test_a_finished_ten_hand_game_takes_ten_kilobytes_or_less(client, monkeypatch):
    """Four named people at an unhurried pace, since later times take more digits."""
    names = dict.fromkeys(SEATS, "Bartholomew")
    rules = {"max_hands": 10, "target_score": 5000}
    table = Table(client, seats=dict.fromkeys(SEATS, "human"), names=names, rules=rules, seed=1)
    while not table.game().over:
        skip_ahead(monkeypatch, 600)
        hands = len(table.view()["history"])
        table.play_until(lambda game, hands=hands: game.standing.hand_number > hands + 1)
    with table.services.redis.client() as redis:
        assert sum(redis.memory_usage(key, samples=0) for key in redis.keys("spades:*")) <= 10_000


def test_a_games_keys_share_a_cluster_slot():
    keys = [game_key("abc", part) for part in GAME_PARTS] + [bucket_key(bucket_of("abc"), "due")]
    assert len({key_slot(key.encode()) for key in keys}) == 1


def test_the_buckets_spread_evenly_over_the_shards():
    for shards in (2, 3, 4, 6, 8, 12, 16, 24, 32):
        homes = [key_slot(bucket_key(bucket, "due").encode()) * shards // 16384 for bucket in BUCKETS]
        assert max(map(homes.count, range(shards))) == math.ceil(len(BUCKETS) / shards), shards


def test_a_sentinel_url_is_read_in_full():
    url = "redis+sentinel://ada:p%40ss@127.0.0.1:7001,[::1]/games/3"
    assert parse_group(url).nodes == [("127.0.0.1", 7001), ("::1", 26379)]
    pool = connect(url).connection_pool
    assert pool.service_name == "games"
    assert [pool.connection_kwargs[name] for name in ("username", "password", "db")] == ["ada", "p@ss", 3]
