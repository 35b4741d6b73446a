import io
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.rules.record import Record, proof
from games.rules.settings import MODERN
from games.rules.shuffle import shuffled_deal

GOOD = {
    "format": 1,
    "rules": {"transfer": True, "throw_in": "neighbours"},
    "hands": [["7H", "KC"], ["7S", "9H", "AD"]],
    "stock": ["10D", "6S"],
    "trump": "S",
    "attacker": 0,
    "moves": ["0 attack 7H", "1 cover 9H 7H", "0 pass"],
}


@pytest.fixture
def replay(tmp_path):
    def run(content, *options, name="game.json"):
        """The lines printed, and whether the command succeeded."""
        if content is not None:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        out, succeeded = io.StringIO(), True
        try:
            call_command("replay", str(tmp_path / name), *options, stdout=out)
        except CommandError:
            succeeded = False
        return [json.loads(line) if options else line for line in out.getvalue().splitlines()], succeeded

    return run


def test_a_record_plays_through(replay):
    [answer], succeeded = replay(json.dumps(GOOD), "--json")
    assert succeeded
    assert answer["hands"] == [["6S", "10D", "KC"], ["7S", "AD"]]
    assert (answer["illegal"], answer["attacker"], answer["stock"], answer["result"]) == (None, 1, 0, None)


def test_lower_case_spaces_a_bom_and_crlf_read_as_the_clean_form(replay):
    typed = json.dumps(GOOD, indent=2).lower().replace("1 cover", " 1  Cover").replace('"kc"', '" kc "')
    assert replay("\ufeff" + typed.replace("\n", "\r\n"), "--json") == replay(json.dumps(GOOD), "--json")


def test_each_line_of_a_jsonl_file_gets_an_answer_of_its_own(replay):
    lines = [json.dumps(GOOD), "", "{oops", json.dumps(GOOD | {"moves": ["0 attack 7H", 7]})]
    (good, broken, illegal), succeeded = replay("\r\n".join(lines), "--json", name="GAMES.JSONL")
    assert (good["illegal"], illegal["illegal"], illegal["table"]) == (None, 1, [["7H", None]])
    assert "not JSON" in broken["error"]
    assert not succeeded


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format 2"),
        ({"format": True}, "'format' must be a whole number"),
        ({"hands": None}, "'hands' is missing"),
        ({"hands": [["7H"], ["7h"]]}, "7H appears twice"),
        ({"hands": [["2H"], ["7H"]]}, "2H is not in a deck of 36"),
        ({"hands": [["7Н"], ["8H"]]}, "Latin letters"),
        ({"hands": [["7H"], "8H"]}, "each hand must be a list"),
        ({"hands": [["7H"]] + [[]] * 6}, "not 7"),
        ({"hands": [["7H"], []], "stock": []}, "fewer than two players"),
        ({"hands": [[], ["7H"]]}, "seat 0, has no card"),
        ({"stock": ["6S", "10D"]}, "10D, is not a trump"),
        ({"trump": "spades"}, "not a suit"),
        ({"dealer": 2}, "dealer must be a seat"),
        ({"bout": 0}, "counted from 1"),
        ({"rules": {"deck": 32}}, "'deck' cannot be 32"),
        ({"rules": {"tricky": 1}}, "'tricky' cannot be 1"),
        ({"rules": {"jokers": True}}, "unknown rule 'jokers'"),
        ({"moves": "0 pass"}, "'moves' must be a list"),
    ],
)
def test_a_bad_record_names_the_cause(replay, change, cause):
    [answer], succeeded = replay(json.dumps(GOOD | change), "--json")
    assert cause in answer["error"]
    assert not succeeded


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("\n", "holds no record"),
        ("[]", "must be an object"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 1_000_001, "at most 1,000,000"),
        (json.dumps(GOOD).encode("utf-16"), "UTF-8"),
    ],
    ids=["missing", "empty", "a list", "deep", "huge", "utf-16"],
)
def test_a_bad_file_names_the_cause(replay, content, cause):
    [answer], succeeded = replay(content, "--json")
    assert cause in answer["error"]
    assert not succeeded


def test_without_json_an_illegal_move_is_explained(replay):
    lines, _ = replay(json.dumps(GOOD | {"moves": ["1 attack 7S"]}))
    assert lines == ["Record 1: move 0, '1 attack 7S', is illegal. It is not your lead."]


def test_a_deal_is_checked_against_its_proof(replay):
    seed, entropy = bytes(range(32)), ["ab12", None]
    record = Record(shuffled_deal(MODERN, seed, entropy)).as_dict() | {"shuffle": proof(seed, entropy)}
    assert replay(json.dumps(record), "--json")[0][0]["shuffle"] == "verified"
    record["hands"][0][0], record["stock"][0] = record["stock"][0], record["hands"][0][0]
    assert "not the one" in replay(json.dumps(record), "--json")[0][0]["error"]


def test_the_example_in_the_docs_plays_through(replay):
    page = (Path(__file__).parents[2] / "docs/record.md").read_text()
    [answer], succeeded = replay(page.split("```json")[1].split("```")[0], "--json")
    assert succeeded
    assert answer == json.loads(page.split("```json")[2].split("```")[0])
