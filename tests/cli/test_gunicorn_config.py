import re
import shlex
import ssl
import time
from contextlib import closing
from dataclasses import replace
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from cli.process import python_module
from tests.support.player import Player
from tests.support.redis_server import make_certificate
from tests.support.service import Running


def start(cleanup, settings, *flags):
    root = Path(__file__).parents[2]
    command = re.search(r"^gunicorn .*", (root / "docs/deployment.md").read_text(), re.MULTILINE)[0]
    assert command in (root / "app.py").read_text()
    server = cleanup.enter_context(Running(python_module(*shlex.split(command), *flags), replace(settings, port=0)))
    return server, server.wait_to_print(r"Listening at: (https?://\S+)")[1]


def test_gunicorns_flags_for_tls_and_for_no_keep_alive_work(settings, cleanup, tmp_path):
    tls = make_certificate(tmp_path)
    _, url = start(cleanup, settings, f"--certfile={tls}/cert.pem", f"--keyfile={tls}/key.pem", "--keep-alive=0")
    trusting = ssl.create_default_context(cafile=tls / "cert.pem")
    for _ in range(3):
        with closing(HTTPSConnection(urlsplit(url).netloc, context=trusting, timeout=120)) as connection:
            connection.connect()
            time.sleep(0.1)  # the request must not have arrived when the server first reads
            connection.request("POST", "/v1/deal", b"{}", {"Content-Type": "application/json"})
            assert connection.getresponse().status == 200


@pytest.mark.parametrize("flags", [[], ["--preload"]])
def test_the_documented_command_answers_beside_open_streams_and_ends_them_when_stopped(settings, cleanup, flags):
    server, url = start(cleanup, settings, *flags)
    player = Player.create(url)
    streams = [cleanup.enter_context(closing(urlopen(f"{url}{player.path}/stream", timeout=60))) for _ in range(3)]
    player.move(player.view())
    assert all(any(b'"type":"bid"' in line for line in stream) for stream in streams)
    assert server.stop() == 0
    assert [stream.read().strip() for stream in streams] == [b""] * 3  # a stream that was cut off would raise
