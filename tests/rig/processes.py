"""Real programs on loopback, started and stopped by their own process id."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def eventually(condition, seconds=30, every=0.05):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still false after {seconds} s: {condition}")
        time.sleep(every)
    return value


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Program:
    def __init__(self, command, log, *, ready=None, stop_signal=signal.SIGINT, **popen):
        self.command, self.log, self.ready = [str(word) for word in command], Path(log), ready
        self.stop_signal, self.popen = stop_signal, {"cwd": ROOT} | popen
        self.process = None

    @property
    def pid(self):
        return self.process.pid

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True, **self.popen
            )
        return self

    def wait_until_ready(self):
        eventually(lambda: self.process.poll() is not None or self.ready is None or self.ready(), seconds=120)
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.command} exited with {self.process.returncode}:\n{self.output}")
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def kill(self):
        """kill -9, for the program and the children in its group."""
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self.process.wait()

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.process.send_signal(self.stop_signal)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        self.kill()
        return self.process.returncode
