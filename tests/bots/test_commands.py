import json
from io import StringIO
from itertools import islice

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots.arena import PLAYERS, Share, match
from games.bots.evaluation import Network
from games.bots.features import WIDTH
from games.bots.training import gradients, untrained_network
from games.rules.settings import MODERN

RECORD = {"format": 1, "hands": [["AS", "7H"], ["8H"]], "trump": "S", "attacker": 0}


def run(*arguments, out=None):
    call_command(*map(str, arguments), stdout=(out := out or StringIO()))
    return out.getvalue().splitlines()


@pytest.fixture
def file_of(tmp_path):
    def write(*records):
        (tmp_path / "games.jsonl").write_text("\r\n".join(map(json.dumps, records)))
        return tmp_path / "games.jsonl"

    return write


def test_hint_answers_for_the_last_position_of_each_record(file_of):
    file = file_of(RECORD, RECORD | {"moves": ["0 attack 7H"]}, RECORD | {"moves": ["1 resign"]})
    first, *others = map(json.loads, run("hint", file, "--seat", 0, "--json"))
    assert first["move"] == "0 attack AS"
    assert first["why"].startswith("Lead the A♠: ")
    assert others == [{"move": None, "why": "You have no move to make just now."}] * 2


def test_hint_speaks_russian_on_request(file_of):
    assert "Ходите с Т♠" in run("hint", file_of(RECORD), "--seat", 0, "--language", "RU")[0]


def test_hint_names_what_is_wrong_with_a_record_and_goes_on(file_of):
    out, three = StringIO(), RECORD | {"hands": [["AS"], ["8H"], ["9H"]]}
    file = file_of({"format": 2}, RECORD, three | {"moves": ["2 take"]})
    with pytest.raises(CommandError, match="3 of 3 records"):
        run("hint", file, "--seat", 2, "--json", out=out)
    later_format, no_seat, illegal = map(json.loads, out.getvalue().splitlines())
    assert "format 2" in later_format["error"]
    assert "no seat 2" in no_seat["error"]
    assert illegal["illegal"] == 0


def test_arena_repeats_for_a_seed_and_plays_whole_deals():
    first, again, other = (run("arena", "Novice", "greedy", "--games", 39, "--seed", seed, "-v0") for seed in (1, 1, 2))
    assert first[0] == "novice against greedy: 40 games at 2 seats, seed 1"
    assert first[:4] == again[:4]
    assert first[1:4] != other[1:4]


def test_arena_counts_the_endings_that_master_solves():
    assert "endings solved" in run("arena", "greedy", "greedy", "--games", 2, "--endings", "-v0")[-1]


@pytest.mark.parametrize("bad", [["--games", 0], ["--seats", 7], ["--seats", 5, "--deck", 24]])
def test_arena_refuses_a_match_that_cannot_be_played(bad):
    with pytest.raises(CommandError):
        run("arena", "greedy", "greedy", *bad)


def test_each_deal_is_played_from_every_seat():
    games = list(islice(match(PLAYERS["greedy"], PLAYERS["random"], MODERN, 3, seed=0), 6))
    assert [seat for seat, _ in games] == [0, 1, 2] * 2
    assert len({game[0].view.hand for _, game in games[:3]}) == 1
    assert games[0][1][0].view.hand != games[3][1][0].view.hand


@pytest.mark.parametrize(("hits", "interval"), [(0, (0, 0.0370)), (50, (0.4038, 0.5962)), (100, (0.9630, 1))])
def test_the_interval_is_wilsons(hits, interval):
    assert Share(hits, 100).interval == pytest.approx(interval, abs=1e-4)


def test_training_changes_the_weights_and_saves_them(tmp_path):
    run("train_bots", tmp_path / "weights.npz", "--games", 300, "--seed", 1)
    before, after = untrained_network(1).weights[-1], Network.load(tmp_path / "weights.npz").weights[-1]
    assert 0 < abs(after - before).max() < 1


def test_the_gradients_are_the_slopes_of_the_loss():
    network, rng = untrained_network(0), np.random.default_rng(0)
    network.weights = [array.astype(np.float64) for array in network.weights]
    rows, risks = rng.integers(2, size=(8, WIDTH), dtype=np.uint8), rng.random((8, 1))

    def loss():
        predicted = network.activations(rows)[-1]
        return -np.mean(risks * np.log(predicted) + (1 - risks) * np.log(1 - predicted))

    for array, slopes in zip(network.weights, gradients(network, rows, risks), strict=True):
        steepest, before = abs(slopes).argmax(), loss()
        array.flat[steepest] += 1e-7
        assert (loss() - before) / 1e-7 == pytest.approx(slopes.flat[steepest], rel=1e-3)
