from dataclasses import replace

import pytest

from tests.support.webhooks import key_of, write_apps


@pytest.fixture
def settings(settings, tmp_path):
    """Every game with nothing due leaves Redis whenever a test calls `work_off`."""
    apps = write_apps(tmp_path / "apps.toml", studio={})
    return replace(settings, apps=apps, archive_after_seconds=0)


@pytest.fixture
def services(app):
    yield app.extensions["spades"]
    app.extensions["spades"].archive.close()


@pytest.fixture
def studio(app, services):
    client = app.test_client()
    client.environ_base["HTTP_X_API_KEY"] = key_of("studio")
    return client
