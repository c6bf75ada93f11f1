"""Input past each limit, sent to a real server whose API process may grow by only a little and must answer in time."""

import json
import socket
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from http.client import HTTPResponse
from urllib.request import urlopen

import psutil
import pytest

from tests.support.player import Api, Player
from tests.support.redis_server import RedisServer
from tests.support.service import Service, local_settings
from tests.support.waiting import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can cap another process's memory.")

SPARE_BYTES = 64 << 20
CPU_SECONDS = 1
STREAMS, JOBS, CREATIONS = 5, 20, 40
GIGABYTE = 1 << 30
TEAMS = {"NS": "casual", "EW": "casual"}
POSITION = {"dealer": "E", "hands": {"S": "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"}}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    limits = {"max_streams": STREAMS, "max_queued_jobs": JOBS, "workers": 0}
    with RedisServer() as redis:
        settings = local_settings(tmp_path_factory.mktemp("limits"), redis_url=redis.url, **limits)
        with Service(settings) as running:
            Api(running.url).post("/v1/bot-move", {"position": POSITION, "level": "sharp"}).expect()  # fully loaded
            (api,) = running.api_processes()
            api.rlimit(psutil.RLIMIT_AS, (api.memory_info().vms + SPARE_BYTES,) * 2)
            yield running


@pytest.fixture(autouse=True)
def within_the_caps(service):
    (api,) = service.api_processes()
    before = sum(api.cpu_times()[:2])
    yield
    assert service.api_processes() == [api]
    assert sum(api.cpu_times()[:2]) - before < CPU_SECONDS
    assert "MemoryError" not in service.output()


def send(service, head, filler=b""):
    """Sends `head`, then `filler` over and over, up to a gigabyte or five seconds. Gives the status and the code."""
    with socket.create_connection(("127.0.0.1", service.settings.port), timeout=30) as connection:
        deadline = time.monotonic() + 5
        with suppress(ConnectionError):
            connection.sendall(head)
            for _ in range(GIGABYTE // len(filler) if filler else 0):
                if time.monotonic() > deadline:
                    break
                connection.sendall(filler)
        response = HTTPResponse(connection)
        response.begin()
        assert response.headers["Content-Type"] == "application/problem+json"
        return response.status, json.loads(response.read())["code"]


def post_head(path, framing):
    return f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n{framing}\r\n\r\n".encode()


@pytest.mark.parametrize("path", ["/v1/legal-moves", "/v1/replays"])
def test_a_huge_body(service, path):
    block = b" " * 0x10000
    assert send(service, post_head(path, f"Content-Length: {GIGABYTE}"), block) == (413, "too_large")
    chunk = b"10000\r\n" + block + b"\r\n"
    assert send(service, post_head(path, "Transfer-Encoding: chunked"), chunk) == (413, "too_large")


@pytest.mark.parametrize(
    ("head", "filler"),
    [
        (b"GET /v1/games?token=", b"secret" * 10_000),
        (b"GET /healthz HTTP/1.1\r\nAuthorization: ", b"secret" * 10_000),
        (b"GET /healthz HTTP/1.1\r\n", b"X-Header: secret\r\n" * 1000),
    ],
    ids=["url", "header", "headers"],
)
def test_a_request_head_without_end(service, head, filler):
    assert send(service, head, filler) == (413, "too_large")
    assert "secret" not in service.output()


def test_a_request_that_is_not_http(service):
    assert send(service, b"GET /v1/games/x/stream?token=secret and more\r\n\r\n") == (422, "invalid_request")
    assert "secret" not in service.output()


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("/v1/deal", b"[" * 60_000, "malformed_json"),
        ("/v1/replays", b'{"a":' * 390_000, "malformed_json"),
        ("/v1/deal", b'{"seed": ' + b"9" * 60_000 + b"}", "malformed_json"),
        ("/v1/deal", {str(number): 0 for number in range(5000)}, "malformed_json"),
        ("/v1/legal-moves", {"position": POSITION | {"plays": ["AS"] * 10_000}}, "invalid_request"),
        ("/v1/legal-moves", {"position": POSITION | {"plays": "AS " * 20_000}}, "invalid_request"),
        ("/v1/apply", {"position": POSITION, "actions": [{}] * 15_000}, "invalid_request"),
        ("/v1/score", {"hands": [{}] * 15_000}, "invalid_request"),
        ("/v1/replays", {"format": "spades-replay", "format_version": 1, "hands": [{}] * 450_000}, "invalid_request"),
        ("/v1/games", {"names": {"S": "n" * 60_000}}, "invalid_request"),
        ("/v1/bot-move", {"position": POSITION, "level": "sharp", "effort": 10**9}, "invalid_request"),
        ("/v1/simulations", {"teams": TEAMS, "games": 10**9}, "invalid_request"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_past_a_limit(service, path, body, code):
    answer = Api(service.url).post(path, body)
    assert answer.json["code"] == code
    assert len(answer.body) < 5000


def test_open_streams_are_bounded_and_a_closed_one_frees_its_place(service):
    player = Player.create(service.url, seats=dict.fromkeys("NESW", "human"), dealer="W")
    url = f"{service.url}{player.path}/stream"
    with ExitStack() as streams:
        for _ in range(STREAMS):
            streams.enter_context(urlopen(url, timeout=30))
        assert player.get("/stream").expect(503)["code"] == "overloaded"
        player.move(player.view())
    wait_for(lambda: player.get(f"/events?after={player.view()['version']}&wait=1").status == 200)


def test_queued_jobs_are_bounded(service):
    api = Api(service.url)
    answers = [api.post("/v1/simulations", {"teams": TEAMS, "games": 2}) for _ in range(JOBS + 1)]
    assert answers[0].status == 202
    assert answers[-1].expect(503)["code"] == "overloaded"


def test_two_services_share_one_rate_limit(service, cleanup):
    limited = replace(service.settings, port=0, rate_limit=True, rate_limit_create=f"{CREATIONS}/day")
    first, second = (Api(cleanup.enter_context(Service(limited)).url) for _ in range(2))
    people = {"seats": dict.fromkeys("NESW", "human")}
    for _ in range(CREATIONS - 1):
        first.post("/v1/games", people).expect(201)
    # The second has had too few requests of its own to refuse one.
    statuses = []
    while 429 not in statuses and len(statuses) < CREATIONS // 2:
        statuses.append(second.post("/v1/games", people).status)
        time.sleep(0.25)
    assert statuses[-1] == 429
    assert second.post("/v1/deal").status == 200
