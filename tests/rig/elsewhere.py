"""Running Python against a database that is not the tests' own."""

import json
import subprocess
from types import SimpleNamespace

from tests.rig.processes import ROOT
from tests.rig.sites import MANAGE


def manage(env, *arguments):
    return subprocess.run([*MANAGE, *map(str, arguments)], env=env, cwd=ROOT, capture_output=True, text=True)


def call(env, function, *arguments):
    """`function(*arguments)` in a process with these settings. Arguments and result travel as JSON."""
    name = function.__name__
    code = f"import json; from {function.__module__} import {name}; print(json.dumps({name}(*{arguments!r})))"
    done = manage(env, "shell", "--no-imports", "-c", code)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def room_at(code):
    """As much of a room as a socket needs."""
    return SimpleNamespace(code=code)
