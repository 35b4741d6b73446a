import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.coins import ledger
from tests.rig.tables import person, play_out, start_game
from tests.rig.visitors import become_guest

pytestmark = pytest.mark.django_db


@pytest.fixture
def anna(client):
    user = person()
    client.force_login(user)
    return user


def rows(page):
    """The amount and running balance of each."""
    return [tuple(strip_tags(row).split()[-2:]) for row in re.findall(r"<tr>\s*<td.*?</tr>", page.text, re.DOTALL)]


def test_every_entry_is_listed_with_its_game_and_running_balance(client, anna):
    game = start_game([anna, person()], stake=100, hands="7H | 6H 6D")
    replay = f'href="{reverse("history:replay", args=[game.pk])}"'
    during = client.get("/wallet/")
    assert (during.context["balance"], during.context["held"], replay in during.text) == (900, 100, False)
    play_out(game)
    after = client.get("/wallet/")
    assert rows(after) == [("+200", "1,100"), ("−100", "900"), ("+1,000", "1,000")]
    assert (after.context["held"], after.text.count(replay)) == (0, 2)
    assert "cannot be bought, given or cashed out" in after.text


def test_a_corrections_reason_is_shown_as_text(client, anna):
    ledger.adjust(anna, 5, "<i>Sorry</i>", None)
    assert "&lt;i&gt;Sorry" in client.get("/wallet/").text


def test_the_top_up_is_offered_only_when_it_would_work(client, anna):
    assert "/top-up/" not in client.get("/wallet/").text
    ledger.adjust(anna, -950, "Bad luck", None)
    assert "Top up 150 coins" in client.get("/wallet/").text
    assert rows(client.post("/wallet/top-up/", follow=True))[0] == ("+150", "200")
    ledger.adjust(anna, -1, "Bad luck", None)
    page = client.get("/wallet/").text
    assert ("/top-up/" in page, "00:00 UTC" in page) == (False, True)


def test_older_pages_reach_every_entry_once_at_the_same_cost(client, anna):
    client.get("/wallet/")
    with CaptureQueriesContext(connection) as short:
        client.get("/wallet/")
    cost = len(short)
    for _ in range(49):
        ledger.adjust(anna, -10, "Bad luck", None)
    with CaptureQueriesContext(connection) as long:
        first = client.get("/wallet/")
    assert len(long) <= cost
    second = client.get("/wallet/" + re.search(r"\?before=\d+", first.text)[0])
    assert [balance for _, balance in rows(first) + rows(second)] == [f"{coins:,}" for coins in range(510, 1001, 10)]
    assert "Older entries" not in second.text


@pytest.mark.parametrize("before", ["x", "-1", "9" * 5000, "²", "\0"], ids=lambda text: ascii(text[:3]))
def test_a_bad_page_number_gives_the_first_page(client, anna, before):
    assert rows(client.get("/wallet/", {"before": before})) == [("+1,000", "1,000")]


def test_a_visitor_is_asked_to_log_in_and_a_guest_to_sign_up(client):
    assert client.get("/wallet/").url == "/accounts/login/?next=/wallet/"
    become_guest(client)
    assert "Sign up to get 1,000 coins" in client.get("/wallet/").text
