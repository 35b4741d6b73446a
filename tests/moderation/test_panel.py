import re
import time
from datetime import timedelta
from html import unescape
from io import StringIO

import pytest
from allauth.mfa.totp.internal.auth import TOTP
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import Session, User
from games.lobby.models import Room
from games.members.models import Audit
from games.moderation import measures, overview
from games.moderation.models import Action
from games.moderation.panel.site import PAGES
from games.moderation.reports import report
from tests.rig.moderation import client_of, page, press, said
from tests.rig.tables import make_moves, person, start_game


def command(*arguments):
    call_command("moderator", *arguments, stdout=StringIO())


def rights(user):
    user = User.objects.get(pk=user.pk)
    return user.is_staff, {right.removeprefix("moderation.") for right in user.get_all_permissions()}


def test_one_command_grants_exactly_the_moderators_rights_and_takes_them_away(anna):
    command(f" {anna.username.upper()} ", "--coins")
    assert rights(anna) == (True, {"view_report", "decide_report", "adjust_coins"})
    command(anna.username)
    assert rights(anna) == (True, {"view_report", "decide_report"})
    command(anna.username, "--revoke")
    assert rights(anna) == (False, set())
    assert [action.kind for action in Action.objects.order_by("pk")] == ["appoint-coins", "appoint", "dismiss"]


def test_the_command_explains_whom_it_cannot_appoint(anna):
    for arguments, why in [
        (["Nobody"], "must sign up"),
        ([create_guest().username], "A guest cannot"),
        ([anna.username, "--revoke"], "is not a moderator"),
    ]:
        with pytest.raises(CommandError, match=why):
            command(*arguments)


def test_the_admins_own_login_form_lets_nobody_past_the_second_factor(olga, anna, client):
    olga.set_password("a long phrase")
    olga.save()
    answer = client.post(reverse("admin:login"), {"username": olga.username, "password": "a long phrase"})
    assert answer.url.startswith(reverse("account_login"))
    assert not Session.objects.filter(user=olga).exists()
    User.objects.filter(pk=anna.pk).update(is_staff=True)
    assert client_of(anna).get("/admin/", follow=True).status_code == 403


def test_the_dashboard_counts_players_tables_and_reports(anna, boris, vera):
    User.objects.filter(pk__in=[person().pk, anna.pk]).update(last_seen=timezone.now() - timedelta(hours=1))
    stuck = start_game([anna, boris], hands="6H 7H | 8H 9H")
    make_moves(stuck, "0 attack 6H", at=time.time() - 120)
    start_game([person(), person()])
    report(anna, boris, "abuse")
    report(anna, boris, "stalling")
    audit = Audit.objects.create(faults=["Entry 7 is wrong."])
    assert overview.overview(vera, timezone.now()) == overview.Overview(
        online=5, live=2, stuck=1, open_reports=2, audit=audit
    )
    assert "Entry 7 is wrong." in page(vera, "index")
    assert re.findall(r"/tables/(\d+)/close/", page(vera, "tables", stuck=1)) == [str(stuck.pk)]


def test_players_are_found_by_the_start_of_a_name_in_any_case(vera):
    ivan = person("Иван")
    assert ivan.username in page(vera, "players", name=" иВа ")
    assert ivan.username not in page(vera, "players", name="%")


@pytest.mark.parametrize("value", ["\0", "-1", "x", "9" * 30, "9" * 5000])
def test_nonsense_in_an_address_breaks_no_page(vera, value):
    for name in ("players", "log", "queue", "tables"):
        assert "<h1>" in page(vera, name, before=value, page=value)
    assert client_of(vera).get(reverse("admin:players"), {"name": value}).status_code == 200
    assert client_of(vera).get(f"/admin/players/{value}/").status_code == 404


def test_the_log_goes_back_page_by_page(boris, vera):
    for number in range(30):
        measures.sanction(vera, boris, "warn", f"Warning number {number}")
    first = page(vera, "log")
    second = page(vera, "log", before=re.search(r"\?before=(\d+)", first)[1])
    assert re.findall(r">Warning number (\d+)<", first + second) == [str(number) for number in range(29, -1, -1)]


def test_what_people_type_stays_text_on_every_page(anna, boris, olga):
    markup = "<i>100% {x}</i>"
    game = start_game([anna, boris])
    report(anna, boris, "abuse", markup, line=said(game.room, boris, markup))
    measures.sanction(olga, boris, "mute", markup)
    pages = crawl(client_of(olga))
    assert [path for path, answer in pages.items() if "<i>" in answer.text] == []
    assert '<p dir="auto">&lt;i&gt;100% {x}&lt;/i&gt;</p>' in pages[f"/admin/players/{boris.pk}/?past"].text


def crawl(client):
    """Every page of the panel that links lead to, and what each fetches."""
    seen, waiting = {}, ["/admin/"]
    while waiting:
        if (path := waiting.pop()) not in seen:
            answer = client.get(path)
            assert answer.status_code == 200, path
            seen[path] = answer
            waiting += map(unescape, re.findall(r'href="(/admin/[^"]*)"', answer.text))
            waiting += [path.partition("?")[0] + query for query in re.findall(r'hx-get="(\?[^"]*)"', answer.text)]
    return seen


def test_no_page_shows_a_superuser_a_card_a_seed_or_a_key(anna, boris, olga):
    game = start_game([anna, boris], stake=10)
    report(anna, boris, "abuse", line=said(game.room, boris, "hello"))
    TOTP.activate(boris, secret := "JBSWY3DPEHPK3PXP")
    client_of(boris)
    client = client_of(olga)
    with CaptureQueriesContext(connection) as queries:
        pages = crawl(client)
    assert {answer.resolver_match.url_name for answer in pages.values()} == {name for *_, name in PAGES}
    shown = "".join(answer.text for answer in pages.values())
    keys = [*Session.objects.values_list("session_key", flat=True), *User.objects.values_list("password", flat=True)]
    assert [hidden for hidden in (game.seed, Room.objects.get().seed, secret, *keys) if hidden in shown] == []
    assert re.findall(r"""["'\s;>](?:[6-9JQKAT]|10)[SHDC]\b""", shown) == []
    assert not any('"table_game"."deal"' in query["sql"] or '"table_game"."seed"' in query["sql"] for query in queries)
    for model in ("table/game", "lobby/room", "accounts/user", "accounts/session", "mfa/authenticator", "auth/group"):
        assert client.get(f"/admin/{model}/").status_code == 404


def test_no_page_makes_more_queries_for_more_data(boris, olga):
    def grow():
        other, rival = person(), person()
        make_moves(played := start_game([boris, other], stake=10), "1 resign")
        report(other, boris, "abuse", line=said(played.room, boris, "hello"))
        press(olga, "close_case", boris.cases.last().pk, reports_seen=99)
        for _ in range(boris.cases.count()):
            report(person(), boris, "abuse", line=said(played.room, boris, "hello"))
        start_game([other, rival])
        report(other, rival, "stalling")
        measures.sanction(olga, boris, "mute", f"Rude to {other}")

    def queries(name):
        client, about = client_of(olga), {"case": [boris.cases.last().pk], "player": [boris.pk]}
        with CaptureQueriesContext(connection) as made:
            assert client.get(reverse(f"admin:{name}", args=about.get(name))).status_code == 200
        return len(made)

    grow()
    few = {name: queries(name) for *_, name in PAGES}
    for _ in range(3):
        grow()
    assert {name: queries(name) for *_, name in PAGES} == few
