import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import urllib3

from services.apps import posting

DRIPS = 500
OK = b"HTTP/1.1 200 OK\r\n"


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(20)
        yield listener


def poster_to(listener):
    return posting.Poster(f"http://127.0.0.1:{listener.getsockname()[1]}/hook?to=spades", 1)


@pytest.mark.parametrize("start", [b"", OK + b"Padding: ", OK + b"Content-Length: 9999\r\n\r\n"])
def test_a_receiver_that_drips_its_answer_is_cut_off(listener, monkeypatch, start):
    monkeypatch.setattr(posting, "ANSWER_SECONDS", 0.2)

    def drip():
        with listener.accept()[0] as connection:
            connection.sendall(start)
            for _ in range(DRIPS):
                connection.sendall(b"x")
                time.sleep(0.02)

    with ThreadPoolExecutor(1) as pool:
        dripping = pool.submit(drip)
        with suppress(urllib3.exceptions.HTTPError):
            poster_to(listener).post(b"{}", {})
        assert isinstance(dripping.exception(), ConnectionError)


def test_one_connection_serves_post_after_post(listener):
    def answer_twice():
        with listener.accept()[0] as connection, connection.makefile("rb") as requests:
            for _ in range(2):
                assert requests.readline() == b"POST /hook?to=spades HTTP/1.1\r\n"
                while requests.readline().strip():
                    pass
                assert requests.read(2) == b"{}"
                connection.sendall(OK + b"Content-Length: 2\r\n\r\nok")

    with ThreadPoolExecutor(1) as pool:
        answering, poster = pool.submit(answer_twice), poster_to(listener)
        assert [poster.post(b"{}", {}).status for _ in range(2)] == [200, 200]
        answering.result()
