"""Model-labelled cases: each is a record, with the part of `replay`'s output that it pins down."""

import json
from pathlib import Path

import pytest

from games.rules.record import Record, summary

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases.jsonl").read_text().splitlines()]


def unordered(output):
    tidied = dict(output)
    if "hands" in tidied:
        tidied["hands"] = [sorted(hand) for hand in tidied["hands"]]
    if "legal" in tidied:
        tidied["legal"] = sorted(tidied["legal"])
    return tidied


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_rule_case(case):
    output = summary(Record.from_dict(case).play_through())
    assert unordered({key: output[key] for key in case["expect"]}) == unordered(case["expect"])
