"""Many clients on one event loop, light enough to leave the cores to the service."""

import asyncio
import random
import re
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, closing
from typing import Any, Self
from urllib.parse import urlsplit

import orjson

from tests.support.player import Json, plain_move

_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)", re.IGNORECASE)


class Refused(Exception):
    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(f"{status}: {body[:300]!r}")
        self.status = status


class Client:
    """One keep-alive connection. A service that trusts one proxy takes `address` for the caller's."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, address: str) -> None:
        self._reader, self._writer, self._address = reader, writer, address

    @classmethod
    async def connect(cls, url: str, address: str = "192.0.2.1") -> Self:
        place = urlsplit(url)
        return cls(*await asyncio.open_connection(place.hostname, place.port), address)

    def close(self) -> None:
        self._writer.close()

    async def get(self, path: str, token: str = "") -> Any:
        return await self.request("GET", path, b"", token)

    async def post(self, path: str, body: Json | bytes, token: str = "") -> Any:
        return await self.request("POST", path, body if isinstance(body, bytes) else orjson.dumps(body), token)

    async def request(self, method: str, path: str, body: bytes = b"", token: str = "") -> Any:
        self._send(method, path, body, token)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        assert length, head
        answer, status = await self._reader.readexactly(int(length[1])), int(head[9:12])
        if status >= 400:
            raise Refused(status, answer)
        return orjson.loads(answer)

    async def stream_to_end(self, path: str) -> int:
        """Reads a stream that ends by itself, and gives its size in bytes."""
        self._send("GET", path, b"", "")
        head = await self._reader.readuntil(b"\r\n\r\n")
        if (status := int(head[9:12])) != 200:
            raise Refused(status, head)
        size, tail = 0, b""
        while not tail.endswith(b"\r\n0\r\n\r\n"):
            chunk = await self._reader.read(1 << 16)
            assert chunk, "The stream broke off."
            size, tail = size + len(chunk), (tail + chunk)[-8:]
        return size

    def _send(self, method: str, path: str, body: bytes, token: str) -> None:
        head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {self._address}\r\n"
        if token:
            head += f"Authorization: Bearer {token}\r\n"
        if body:
            head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        self._writer.write(f"{head}\r\n".encode() + body)


class SoloPlayer:
    """South in solo games, who starts the next when one ends.

    `style` is how they learn of the CPUs' moves: `wait` asks for them in the answer to their own, and `poll` makes a
    long poll and then fetches the view.
    """

    def __init__(self, client: Client, options: Json, style: str = "wait") -> None:
        self.client, self._options, self._style = client, options, style
        self.path = self.token = ""
        self.view: Json = {"status": "finished", "legal_actions": []}

    async def sit_down(self) -> None:
        """Returns once it is this player's turn, in a new game if need be."""
        await self._await_turn(self.view)  # the last wait may have been refused
        if self.view["status"] == "finished":
            created = await self.client.post("/v1/games", self._options)
            self.path, self.token = f"/v1/games/{created['id']}", created["tokens"]["S"]
            await self._await_turn(created["view"])

    async def move(self, **more: Any) -> None:
        body = {"action": plain_move(self.view), "version": self.view["version"], **more}
        self.view = (await self.client.post(f"{self.path}/actions", body, self.token))["view"]

    async def timed_turn(self) -> float:
        """The milliseconds from a move until the next turn shows."""
        await self.sit_down()
        start = time.perf_counter()
        await (self.move(wait=30) if self._style == "wait" else self.move())
        await self._await_turn(self.view)
        return 1000 * (time.perf_counter() - start)

    async def _await_turn(self, view: Json) -> None:
        while not view["legal_actions"] and view["status"] != "finished":
            await self.client.get(f"{self.path}/events?after={view['version']}&wait=10", self.token)
            view = await self.client.get(self.path, self.token)
        self.view = view


class Crowd:
    """Tables that each move every `pace` seconds, or as soon as they can if they are kept waiting longer."""

    def __init__(self, url: str, pace: float, options: Json, style: str = "wait", address: str = "192.0.2.1") -> None:
        self.turns: list[float] = []  # the milliseconds that each took
        self.refusals = 0  # 503s, after which the table tries again
        self._url, self._pace, self._options, self._style, self._address = url, pace, options, style, address

    async def table(self) -> None:
        await asyncio.sleep(random.uniform(0, self._pace))
        with closing(await Client.connect(self._url, self._address)) as client:
            player = SoloPlayer(client, self._options, self._style)
            while True:
                next_move = time.monotonic() + self._pace
                try:
                    self.turns.append(await player.timed_turn())
                except Refused as refusal:
                    if refusal.status != 503:
                        raise
                    self.refusals += 1
                await asyncio.sleep(next_move - time.monotonic())

    async def turns_in(self, seconds: float) -> list[float]:
        before = len(self.turns)
        await asyncio.sleep(seconds)
        return self.turns[before:]


@asynccontextmanager
async def meanwhile(*work: Coroutine[Any, Any, Any]) -> AsyncIterator[None]:
    """Runs the work for the length of the block. If any of it fails, the block does."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in work]
        yield
        for task in tasks:
            task.cancel()
