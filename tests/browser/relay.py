"""A loopback relay between the browser and the server, so that a test can cut real connections."""

import socket
import socketserver
import threading
from contextlib import suppress
from select import select
from urllib.parse import urlsplit


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target_url):
        super().__init__(("127.0.0.1", 0), None)
        target = urlsplit(target_url)
        self._target = (target.hostname, target.port)
        self._clients = []
        self._connected = True
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def cut(self):
        self._connected = False
        for client in self._clients:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._connected = True

    def server_close(self):
        self.shutdown()
        self.cut()
        super().server_close()

    def finish_request(self, request, _address):
        self._clients.append(request)
        with suppress(OSError), socket.create_connection(self._target) as server:
            other_end = {request: server, server: request}
            while self._connected:
                source = select(other_end, [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                other_end[source].sendall(data)
