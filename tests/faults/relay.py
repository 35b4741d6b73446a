"""A wire between one program and the tests' PostgreSQL, which can be slowed, stalled or cut."""

import socket
import threading
import time
from contextlib import suppress


class Relay:
    def __init__(self, host, port):
        self._server, self._listener = (host, port), socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.links = set()
        self.delay = 0
        self.lose_answer_to = None  # bytes: the statement that holds them is run, and its connection then cut
        self.flowing = threading.Event()
        self.flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        for link in list(self.links):
            self._end(link)

    def close(self):
        self._listener.close()
        self.flowing.set()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                link = near, far = self._listener.accept()[0], socket.create_connection(self._server)
                self.links.add(link)
                doomed = threading.Event()
                for way in [(near, far), (far, near)]:
                    way[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    threading.Thread(target=self._carry, args=(link, *way, doomed), daemon=True).start()

    def _carry(self, link, source, target, doomed):
        with source, suppress(OSError):
            while data := source.recv(65536):
                if doomed.is_set():
                    break
                if self.lose_answer_to and self.lose_answer_to in data:
                    self.lose_answer_to = None
                    doomed.set()
                self.flowing.wait()
                time.sleep(self.delay)
                target.sendall(data)
            self._end(link)

    def _end(self, link):
        self.links.discard(link)
        for end in link:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
