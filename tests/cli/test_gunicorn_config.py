import re
import shlex
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from urllib.request import urlopen

from cli.process import python_module
from tests.support.player import Player
from tests.support.service import Running


def test_the_documented_command_answers_beside_open_streams_and_ends_them_when_stopped(settings, cleanup):
    root = Path(__file__).parents[2]
    command = re.search(r"^gunicorn .*", (root / "docs/deployment.md").read_text(), re.MULTILINE)[0]
    assert command in (root / "app.py").read_text()
    server = cleanup.enter_context(Running(python_module(*shlex.split(command)), replace(settings, port=0)))
    url = server.wait_to_print(r"Listening at: (http://\S+)")[1]
    player = Player.create(url)
    streams = [cleanup.enter_context(closing(urlopen(f"{url}{player.path}/stream", timeout=60))) for _ in range(3)]
    player.move(player.view())
    assert all(any(b'"type":"bid"' in line for line in stream) for stream in streams)
    assert server.stop() == 0
    assert [stream.read().strip() for stream in streams] == [b""] * 3  # a stream that was cut off would raise
