"""Whatever arrives, on a socket or in a record, gets an answer: no traceback, no changed state, bounded memory."""

import copy
import json
import resource
from contextlib import contextmanager

import psutil
from django.db.models import F
from hypothesis import given, settings
from hypothesis import strategies as some
from websockets.sync.client import connect

from games.rules.cards import NAMES
from games.rules.record import Record, proof, summary
from games.rules.record_file import read_records
from games.rules.settings import MODERN, CannotDeal
from games.rules.shuffle import shuffled_deal
from tests.rig.processes import ROOT
from tests.rig.tables import person, start_game

HEADROOM_BYTES, HEADROOM_CPU_SECONDS = 400 * 2**20, 120

awkward = some.sampled_from(["", "\0", "\ud800", "٣", "²", "-1", "1e999", "<b>", " 7h ", "7Н", "%s", "{0}"])
words = some.sampled_from(["attack", "cover", "transfer", "challenge", "take", "pass", "0", "1", "5", "9", *NAMES])
huge = some.integers(20, 3000).map(lambda digits: "9" * digits)
texts = awkward | huge | some.text(max_size=20) | some.lists(words | awkward, max_size=5).map(" ".join)
values = some.recursive(
    some.none() | some.booleans() | some.integers() | some.integers(-2, 60) | some.floats() | texts | words,
    lambda inner: some.lists(inner, max_size=7) | some.dictionaries(texts, inner, max_size=3),
    max_leaves=10,
)


@contextmanager
def capped(process):
    """Past its memory an allocation fails, and past its time the process is ended."""
    caps = {
        resource.RLIMIT_DATA: process.memory_info().data + HEADROOM_BYTES,
        resource.RLIMIT_CPU: int(sum(process.cpu_times()[:2])) + HEADROOM_CPU_SECONDS,
    }
    before = {kind: process.rlimit(kind) for kind in caps}
    for kind, cap in caps.items():
        process.rlimit(kind, (cap, before[kind][1]))
    try:
        yield
    finally:
        for kind, limits in before.items():
            process.rlimit(kind, limits)


def test_any_message_from_a_seat_that_has_no_move_is_refused_and_changes_nothing(site, join):
    people = [person(), person()]
    game = start_game(people, hands="7H KC | 7S 9H")
    game.steps.update(due_at=F("due_at") + 3600)  # keeps the clock out of it
    defender = join(game.room, people[1])
    fields = {"game": some.just(game.pk) | values, "version": some.just(0) | values, "move": texts | values}
    shaped = some.fixed_dictionaries(fields, optional={"cheat": values, "seat": values, "HEADERS": values})
    cut_short = some.builds(lambda message, length: json.dumps(message)[:length], shaped, some.integers(1, 60))
    frames = (shaped | values).map(json.dumps) | cut_short | some.text() | some.binary()

    def refused(frame):
        defender.socket.send(frame[:60_000])
        assert defender.next_refusal()

    with capped(psutil.Process(site.webs[0].pid)):
        settings(max_examples=400)(given(frames)(refused))()
        for depth in range(940, 1010):  # around where reading a value, or printing it, runs out of stack
            refused(f'{{"game": {"[" * depth}{"]" * depth}, "version": 0, "move": "take"}}')
    assert game.steps.count() == 1
    assert "Traceback" not in site.output


def test_any_filter_sent_to_the_lobby_leaves_its_socket_working(site):
    names = some.sampled_from(["seats", "stake", "deck", "clock", "%ff"]) | texts
    queries = some.lists(some.tuples(names, texts).map("=".join), max_size=3).map("&".join)

    @settings(max_examples=100)
    @given(queries | values)
    def survives(wanted):
        lobby.send(json.dumps({"filter": wanted})[:4000])
        lobby.send(" " * 5000)
        while "too long" not in (html := lobby.recv(30)):
            if html.startswith("beat "):
                lobby.send(json.dumps({"beat": html[5:]}))

    address = f"{site.url.replace('http', 'ws')}/ws/lobby/"
    with capped(psutil.Process(site.webs[0].pid)), connect(address, origin=site.url, proxy=None) as lobby:
        survives()
    assert "Traceback" not in site.output


CASES = [json.loads(line) for line in (ROOT / "tests/rules/cases.jsonl").read_text().splitlines()]
PROVED = Record(shuffled_deal(MODERN, bytes(32), ["ab", None])).as_dict() | {"shuffle": proof(bytes(32), ["ab", None])}


@some.composite
def damaged_records(draw):
    """A sound record with a few values, at any depth, replaced or removed."""
    record = copy.deepcopy(draw(some.sampled_from(CASES) | some.just(PROVED)))
    for _ in range(draw(some.integers(1, 3))):
        inside = record
        while inside:
            key = draw(some.sampled_from(list(inside) if isinstance(inside, dict) else range(len(inside))))
            if isinstance(inside[key], dict | list) and inside[key] and draw(some.integers(0, 3)):
                inside = inside[key]
            elif draw(some.integers(0, 4)):
                inside[key] = draw(values)
                break
            else:
                del inside[key]
                break
    return json.dumps(record).encode()


def test_any_file_gives_records_that_play_or_a_reason(tmp_path):
    outcomes = set()

    @settings(max_examples=400)
    @given(
        damaged_records() | damaged_records().map(lambda text: text[:-9]) | some.binary(),
        some.sampled_from(["record.json", "records.jsonl"]),
    )
    def read(content, name):
        (tmp_path / name).write_bytes(content)
        records = list(read_records(tmp_path / name))
        assert records
        for record in records:
            outcomes.add(type(record))
            assert str(record) if isinstance(record, CannotDeal) else json.dumps(summary(record.play_through()))

    with capped(psutil.Process()):
        read()
    assert outcomes == {Record, CannotDeal}
