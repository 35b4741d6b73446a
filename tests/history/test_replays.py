import json
import re
from io import StringIO

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command

from games.bots import Level
from games.history.records import record_of
from games.rules.cards import names
from games.rules.record import Record
from games.rules.settings import Rules
from games.table import absence
from games.table.models import Closure
from tests.rig.tables import make_moves, person, play_out, start_game

PAGES = ["", "moments/", "moments/?open=1", "record.json", "deal/"]


def statuses(client, game):
    return {client.get(f"/game/{game.pk}/{page}").status_code for page in PAGES}


def cards_in(html):
    return set(re.findall(r'data-card="(\w+)"', html))


def replayed(tmp_path, content):
    (tmp_path / "game.json").write_bytes(content)
    out = StringIO()
    call_command("replay", tmp_path / "game.json", "--json", stdout=out)
    return json.loads(out.getvalue())


def test_nothing_of_a_live_game_is_reachable_by_anyone(db, client, admin_client):
    anna = person()
    game = start_game([anna, person()])
    assert statuses(client, game) == statuses(admin_client, game) == {404}
    client.force_login(anna)
    assert statuses(client, game) == {404}
    assert client.post(f"/game/{game.pk}/review/").status_code == 404
    assert f"/game/{game.pk}/" not in client.get(f"/player/{anna.username}/").text
    with pytest.raises(ValueError, match="live"):
        record_of(game)
    make_moves(game, "0 resign")
    assert statuses(client, game) == {200}


@pytest.mark.parametrize(
    ("viewer", "sees"),
    [("nobody", False), ("stranger", False), ("staff", False), ("player", True), ("moderator", True)],
)
def test_a_private_game_is_for_its_players_and_moderators(db, client, viewer, sees):
    anna, boris, other = person(), person(), person()
    game = start_game([anna, boris], private=True)
    make_moves(game, "0 resign")
    other.is_staff = viewer == "staff"
    other.save()
    if viewer == "moderator":
        other.user_permissions.add(Permission.objects.get(codename="view_report"))
    if viewer != "nobody":
        client.force_login(boris if viewer == "player" else other)
    assert statuses(client, game) == {200 if sees else 404}
    assert (f"/game/{game.pk}/" in client.get(f"/player/{anna.username}/").text) == sees


@pytest.mark.parametrize(("seats", "rules"), [(2, Rules()), (4, Rules(deck=24)), (3, Rules(deck=52, tricky=True))])
def test_the_replay_command_accepts_a_downloaded_record_and_its_proof(db, client, tmp_path, seats, rules):
    people = [person("Иван") for _ in range(seats)]
    game = start_game(people, rules=rules, stake=10)
    play_out(game)
    download = client.get(f"/game/{game.pk}/record.json")
    assert download["Content-Disposition"] == f'attachment; filename="durak-{game.pk}.json"'
    answer, record = replayed(tmp_path, download.content), download.json()
    assert (answer["shuffle"], answer["result"]) == ("verified", "draw" if game.durak is None else game.durak)
    assert [player["name"] for player in record["players"]] == [user.username for user in people]
    assert sum(player.get("coins", 0) for player in record["players"]) == 0
    assert len(record["times"]) == len(record["moves"])
    assert "closed" not in record


def test_a_closed_game_reveals_its_seed_and_says_why_it_closed(db, client, tmp_path):
    anna = person()
    game = start_game([anna, person()], bots=[Level.MASTER])
    absence.leave(game.pk, anna.pk)
    absence.close(game.pk, Closure.MODERATOR)
    download = client.get(f"/game/{game.pk}/record.json")
    record = download.json()
    assert (record["closed"], record["moves"], record["shuffle"]["seed"]) == ("moderator", [], game.seed)
    assert (record["shuffle"]["entropy"], record["players"][2]) == ([None] * 3, {"bot": "master"})
    assert replayed(tmp_path, download.content)["shuffle"] == "verified"
    assert "A moderator closed this game." in client.get(f"/game/{game.pk}/?move=1").text


def test_a_record_with_two_cards_swapped_fails(db, tmp_path):
    game = start_game([person(), person()])
    make_moves(game, "0 resign")
    game.refresh_from_db()
    record = record_of(game)
    record["hands"][0][0], record["stock"][0] = record["stock"][0], record["hands"][0][0]
    with pytest.raises(CommandError):
        replayed(tmp_path, json.dumps(record).encode())


@pytest.mark.parametrize("open_hands", [False, True])
def test_each_moment_shows_the_hands_as_the_rules_had_them(db, client, open_hands):
    game = start_game([person(), person(), person()], rules=Rules(deck=24))
    play_out(game)
    record = Record.from_dict(record_of(game))
    changes = client.get(f"/game/{game.pk}/moments/?seat=1{'&open=1' * open_hands}").json()["changes"]
    assert len(changes) == len(record.moves) + 1
    parts = {}
    for moment, changed in enumerate(changes):
        parts |= changed
        hands = Record(record.deal, record.moves[:moment]).play_through().position.hands
        assert cards_in(parts["hand"]) == set(names(hands[1]))
        assert cards_in(parts["seat-2"]) == (set(names(hands[2])) if open_hands else set())


def test_a_link_opens_at_its_move_and_a_player_starts_from_their_own_seat(db, client):
    boris = person()
    game = start_game([person(), boris], hands="7H 8C | 9H 6C")
    make_moves(game, "0 attack 7H", "1 cover 9H 7H", "0 resign")
    assert cards_in(client.get(f"/game/{game.pk}/").text) == {"7H", "8C"}
    client.force_login(boris)
    assert cards_in(client.get(f"/game/{game.pk}/?move=1").text) == {"7H", "9H", "6C"}


@pytest.mark.parametrize("query", ["seat=2&move=999", "seat=-1&move=x", "move=%00", f"move={'9' * 5000}", "seat=²"])
def test_a_mangled_link_still_opens_the_replay(db, client, query):
    game = start_game([person(), person()])
    make_moves(game, "0 resign")
    assert client.get(f"/game/{game.pk}/?{query}").status_code == 200
    assert client.get(f"/game/{game.pk}/moments/?{query}").status_code == 200


def test_all_the_moves_may_be_fetched_sixty_times_a_minute(db, client):
    game = start_game([person(), person()])
    make_moves(game, "0 resign")
    assert [client.get(f"/game/{game.pk}/moments/").status_code for _ in range(61)] == [200] * 60 + [429]


def test_a_number_too_big_for_the_database_is_no_game(db, client):
    assert client.get(f"/game/{10**30}/").status_code == 404
