from dataclasses import replace

import pytest

from app import create_app
from tests.support.webhooks import Receiver, key_of, write_apps


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def app_with_apps(settings, tmp_path, receiver):
    """`studio` has a webhook, and `rival` has none. Takes further options of studio's, and settings by name."""

    def create(studio=(), rival=(), **changes):
        entries = {"studio": {"webhook_url": receiver.url, **dict(studio)}, "rival": dict(rival)}
        return create_app(replace(settings, apps=write_apps(tmp_path / "apps.toml", **entries), **changes))

    return create


@pytest.fixture
def app(app_with_apps):
    return app_with_apps()


@pytest.fixture
def services(app):
    return app.extensions["spades"]


@pytest.fixture
def client_of():
    def client_of(app, name, kind=None):
        client = kind(app) if kind else app.test_client()
        client.environ_base["HTTP_X_API_KEY"] = key_of(name)
        return client

    return client_of


@pytest.fixture
def studio(app, client_of):
    return client_of(app, "studio")


@pytest.fixture
def rival(app, client_of):
    return client_of(app, "rival")


@pytest.fixture
def stored_bytes(services):
    """Every key's name and contents."""

    def stored_bytes():
        readers = {
            b"string": lambda redis, key: redis.get(key),
            b"list": lambda redis, key: redis.lrange(key, 0, -1),
            b"hash": lambda redis, key: redis.hgetall(key),
            b"set": lambda redis, key: redis.smembers(key),
            b"zset": lambda redis, key: redis.zrange(key, 0, -1),
        }
        with services.redis.client() as redis:
            keys = (key for key in redis.keys("spades:{*") if not key.endswith(b":last-departure"))
            return repr({key: readers[redis.type(key)](redis, key) for key in keys})

    return stored_bytes
