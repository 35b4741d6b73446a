"""The embedded site's search processes, stopped or killed at awkward moments."""

import os
import signal
import subprocess
import sys

import pytest

from tests.rig.processes import ROOT, Program, eventually

# A new process imports this script again before it takes work, which is where the sleeps hold it.
STOPPED_WHILE_SPAWNING = """
import contextlib, multiprocessing.context, threading, time
from games.table.thinking import think, thinking_apart

def start_slowly(process, start=multiprocessing.context.SpawnProcess.start):
    start(process)
    spawned.set()
    time.sleep(0.5)

def work():
    while True:
        with contextlib.suppress(Exception):
            think(abs, -1)

if __name__ == "__main__":
    spawned = threading.Event()
    multiprocessing.context.SpawnProcess.start = start_slowly
    with thinking_apart():
        threading.Thread(target=work, daemon=True).start()
        spawned.wait()
else:
    time.sleep(0.5)
"""

INTERRUPTED_WHILE_STARTING = """
import signal, time
from games.table.thinking import think, thinking_apart

if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: None)
    with thinking_apart():
        print(think(abs, -7))
else:
    print("starting", flush=True)
    time.sleep(1)
"""

KILLED_IN_A_SEARCH = """
import os, pathlib
from games.table.thinking import think, thinking_apart

def die_once(mark):
    if not mark.exists():
        mark.touch()
        os._exit(1)
    return "found"

if __name__ == "__main__":
    with thinking_apart():
        print(think(die_once, pathlib.Path(__file__).with_name("died")))
"""


@pytest.fixture
def script(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def command(source):
        (tmp_path / "script.py").write_text(source)
        return [sys.executable, tmp_path / "script.py"]

    return command


def said(command):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=60).stdout


def test_stopping_waits_for_a_process_that_is_being_spawned(script):
    assert said(script(STOPPED_WHILE_SPAWNING)) == ""


def test_a_terminals_ctrl_c_does_not_reach_a_process_that_is_starting(script, tmp_path):
    program = Program(script(INTERRUPTED_WHILE_STARTING), tmp_path / "log").launch()
    try:
        eventually(lambda: program.output)
        os.killpg(program.pid, signal.SIGINT)
        program.process.wait(60)
    finally:
        program.kill()
    assert program.output == "starting\n7\n"


def test_the_search_of_a_killed_process_is_done_over(script):
    assert said(script(KILLED_IN_A_SEARCH)) == "found\n"
