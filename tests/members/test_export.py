import pytest

from accounts import blocks
from accounts.registration import register
from games.lobby.models import ChatLine
from tests.rig.tables import person, play_out, start_game

pytestmark = pytest.mark.django_db


def test_an_export_holds_ones_own_games_coins_and_chat_and_nothing_secret(client):
    anna, boris, clara = register("Анна", "six of spades"), person(), person()
    finished = start_game([anna, boris], stake=100, hands="7H | 6H 6D")
    play_out(finished)
    ChatLine.objects.create(room=finished.room, author=anna, text="Привет")
    ChatLine.objects.create(room=finished.room, author=boris, text="Not hers")
    blocks.block(anna, boris)
    live = start_game([anna, clara])
    client.force_login(anna)

    answer = client.post("/accounts/export/")

    data = answer.json()
    assert answer["Content-Disposition"].startswith("attachment")
    assert (data["name"], data["blocked"]) == ("Анна", [boris.username])
    assert [(game["game"], game["coins"], game["durak"]) for game in data["games"]] == [(finished.pk, 100, 1)]
    assert [entry["balance"] for entry in data["wallet"]] == [1000, 900, 1100]
    assert (data["standing"]["games"], data["reports_made"]) == (1, [])
    assert [line["text"] for line in data["chat"]] == ["Привет"]
    assert not any(secret in answer.text for secret in (live.seed, anna.password, "hands"))


def test_exports_are_limited(client):
    client.force_login(person())
    answers = [client.post("/accounts/export/", headers={"HX-Request": "true"}) for _ in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]
