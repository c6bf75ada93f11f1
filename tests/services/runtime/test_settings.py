import re
import socket
from dataclasses import fields
from pathlib import Path

import pytest

from services.runtime.settings import BadSetting, Settings, variable

EVERYTHING_SET = {
    "SPADES_HOST": "::1",
    "SPADES_PORT": "9000",
    "SPADES_DATA_DIR": "/srv/my spades",
    "SPADES_REDIS_URL": "rediss+cluster://user:pw@a:7000,[::1]:7001",
    "SPADES_QUEUE_URL": "redis+sentinel://a,b:26380/jobs/2",
    "SPADES_API_KEYS": "one, two",
    "SPADES_CORS_ORIGINS": "none",
    "SPADES_RATE_LIMIT": "off",
    "SPADES_RETENTION_SECONDS": "60",
}


@pytest.mark.parametrize("environment", [{}, EVERYTHING_SET])
def test_a_child_process_reads_the_same_settings(environment):
    settings = Settings.from_env(environment)
    inherited = {"PORT": "1", "REDIS_URL": "redis://elsewhere", "SPADES_RETENTION_SECONDS": "5"}
    assert Settings.from_env(inherited | settings.to_env()) == settings


@pytest.mark.parametrize(
    ("environment", "name", "value"),
    [
        ({"PORT": "5000"}, "port", 5000),
        ({"PORT": "5000", "SPADES_PORT": " 6000 "}, "port", 6000),
        ({"PORT": "5000", "SPADES_PORT": ""}, "port", 5000),
        ({"SPADES_PORT": "tcp://10.96.0.7:80"}, "port", 8000),
        ({"SPADES_METRICS_PORT": "tcp://10.96.0.8:9100"}, "metrics_port", None),
        ({"REDIS_URL": "redis://cache:6379/1"}, "store_url", "redis://cache:6379/1"),
        ({"REDIS_URL": "redis://cache"}, "jobs_url", "redis://cache"),
        ({"SPADES_DATA_DIR": "/srv/a b"}, "store_url", "unix:///srv/a%20b/redis.sock"),
        ({"SPADES_DATA_DIR": "~/games"}, "data_dir", Path.home().resolve() / "games"),
        ({"SPADES_HOST": "[::]"}, "host", "::"),
        ({"SPADES_RATE_LIMIT": "OFF"}, "rate_limit", False),
        ({"SPADES_LOG_LEVEL": "Debug"}, "log_level", "debug"),
        ({"SPADES_API_KEYS": "a, b,"}, "api_keys", ("a", "b")),
        (
            {"SPADES_CORS_ORIGINS": "https://A.test/, http://b:3000"},
            "cors_origins",
            ("https://a.test", "http://b:3000"),
        ),
    ],
)
def test_values_are_taken_as_people_write_them(environment, name, value):
    assert getattr(Settings.from_env(environment), name) == value


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("PORT", "http"),
        ("SPADES_PORT", "65536"),
        ("SPADES_WORKERS", "-1"),
        ("SPADES_WORKERS", "1.5"),
        ("SPADES_HOST", "localhost:8000"),
        ("SPADES_RATE_LIMIT", "maybe"),
        ("SPADES_RATE_LIMIT_CREATE", "100"),
        ("SPADES_CORS_ORIGINS", "example.com"),
        ("SPADES_API_KEYS", ","),
        ("SPADES_LOG_LEVEL", "loud"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://host:port"),
        ("REDIS_URL", "redis://a,b"),
        ("REDIS_URL", "redis://[::1"),
        ("SPADES_REDIS_URL", "redis+sentinel://a:26379"),
        ("SPADES_QUEUE_URL", "redis+cluster://a:7000"),
    ],
)
def test_a_bad_value_is_refused_by_name(name, text):
    with pytest.raises(BadSetting, match=f"^{name} must be "):
        Settings.from_env({name: text})


def test_arguments_keep_the_places_that_they_were_released_in():
    settings = Settings("::1", 80, Path("data"), None, None, 2, 3, 4, 9100, 5, ("key",), ("*",), 1)
    assert (settings.api_processes, settings.batch_workers, settings.trusted_proxies) == (2, 4, 1)


def test_a_cluster_needs_a_queue_of_its_own():
    with pytest.raises(BadSetting, match="SPADES_QUEUE_URL"):
        Settings.from_env({"REDIS_URL": "redis+cluster://a:7000"})


def test_secrets_are_never_shown():
    with pytest.raises(BadSetting) as refusal:
        Settings.from_env({"REDIS_URL": "http://:hunter2@cache"})
    settings = Settings.from_env({"REDIS_URL": "redis://:hunter2@cache", "SPADES_API_KEYS": "hunter2"})
    assert "hunter2" not in f"{refusal.value} {settings}"


def test_a_deep_data_folder_still_has_a_usable_socket_of_its_own():
    first, second = (Settings(data_dir=Path("/", "deep" * 40, name)).private_socket for name in "ab")
    assert first != second
    with socket.socket(socket.AF_UNIX) as probe, pytest.raises(FileNotFoundError):  # and not "path too long"
        probe.connect(str(first))


def test_the_deployment_page_lists_every_setting_with_its_default():
    page = (Path(__file__).parents[3] / "docs/deployment.md").read_text()
    listed = dict(re.findall(r"^\| `(SPADES_\w+)` \| (.*?) \|", page, re.MULTILINE))
    assert listed.keys() == {variable(setting.name) for setting in fields(Settings)}
    for name, default in Settings().to_env().items():
        if default and name != "SPADES_DATA_DIR":
            assert listed[name] == f"`{default}`"
