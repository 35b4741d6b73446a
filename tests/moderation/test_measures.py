import re
from datetime import timedelta
from uuid import uuid4

import pytest
from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import sanctions
from accounts.coins import ledger
from accounts.guests import create_guest
from accounts.models import Sanction, User
from games.lobby import seating
from games.members import audit
from games.members.removal import delete_account
from games.moderation.models import Action
from games.moderation.reports import report
from games.table.models import Closure
from tests.rig.moderation import client_of, moderator, page, press, refusal, said
from tests.rig.rooms import snapshot_of
from tests.rig.tables import person, start_game


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def undo_last(user):
    return press(user, "undo", Action.objects.last().pk, reason="A mistake")


@pytest.mark.parametrize("kind", ["warn", "mute", "no-stakes", "ban"])
def test_a_sanction_is_logged_with_its_reason_and_undone_once(boris, vera, kind):
    press(vera, "sanction", boris.pk, kind=kind, length="ever", reason="  Грубость \r\n в чате ")
    imposed, logged = sanctions.in_force(boris).get(), Action.objects.last()
    assert (imposed.kind, imposed.reason, imposed.until, imposed.by) == (kind, "Грубость в чате", None, vera)
    assert (logged.kind, logged.reason, logged.by, logged.player) == (kind, "Грубость в чате", vera, boris)
    undo_last(vera)
    assert not sanctions.in_force(boris).exists()
    assert (Action.objects.last().kind, Action.objects.last().undoes) == ("lift", logged)
    assert refusal(press(vera, "undo", logged.pk)) == "That has already been undone."


def test_a_timed_sanction_ends_and_a_double_click_imposes_it_once(boris, vera):
    for _ in range(2):
        press(vera, "sanction", boris.pk, kind="mute", length="week")
    assert boris.sanctions.get().until - timezone.now() == pytest.approx(timedelta(days=7), abs=timedelta(minutes=5))


def test_an_automatic_wait_can_be_lifted(boris, vera):
    wait = sanctions.impose(boris, "cool-down", "Leaving", until=timezone.now() + timedelta(hours=1))
    press(vera, "lift", wait.pk)
    assert not sanctions.in_force(boris).exists()
    assert refusal(press(vera, "lift", wait.pk)) == "That sanction has already been lifted."


def test_a_ban_at_a_staked_table_is_a_resignation_that_pays_the_others(anna, boris, vera, committed):
    third = person()
    game = start_game([anna, boris, third], stake=50)
    with committed():
        press(vera, "sanction", boris.pk, kind="ban", length="day")
    game.refresh_from_db()
    assert (game.durak, seating.room_of(boris)) == (1, None)
    assert [ledger.balance(user) for user in (anna, boris, third)] == [1025, 950, 1025]
    assert audit.run().faults == []


def test_a_ban_at_a_larger_free_table_lets_the_game_go_on(anna, boris, vera, committed):
    game = start_game([anna, boris, person()])
    with committed():
        press(vera, "sanction", boris.pk, kind="ban", length="day")
    game.refresh_from_db()
    assert (game.ended_at, seating.room_of(boris), game.steps.last().text) == (None, None, "leave 1")


def test_a_rename_is_told_to_the_player_and_can_be_undone(boris, vera):
    old = boris.username
    press(vera, "rename", boris.pk, name="", reason="An offensive name")
    boris.refresh_from_db()
    assert re.fullmatch(r"Player \d{6}", boris.username)
    assert f"An offensive name. Your name, which you log in with, is now “{boris}”." in client_of(boris).get("/").text
    undo_last(vera)
    assert User.objects.named(old).get() == boris
    assert "An offensive name" not in client_of(boris).get("/").text


def test_a_rename_is_told_in_the_players_language(boris, vera):
    press(vera, "rename", boris.pk, name="Borya")
    page = client_of(boris).get("/", headers={"Accept-Language": "ru"}).text
    assert "«Borya»" in page
    assert "Your name" not in page


def test_a_rename_to_a_taken_name_changes_nothing(anna, boris, vera):
    assert "is taken" in refusal(press(vera, "rename", boris.pk, name=anna.username.upper()))
    assert (User.objects.get(pk=boris.pk).username, boris.sanctions.count()) == (boris.username, 0)


def test_a_hidden_message_leaves_the_room_and_can_be_restored(boris, vera, committed):
    room = seating.open_room(boris)
    line = said(room, boris, "you fool")
    with committed():
        press(vera, "hide", line.pk)
    now = snapshot_of(room)
    assert (now.lines, now.version) == ((), room.version + 1)
    undo_last(vera)
    assert [line.text for line in snapshot_of(room).lines] == ["you fool"]


def test_closing_a_table_returns_its_stakes_once(anna, boris, vera):
    game = start_game([anna, boris], stake=100)
    press(vera, "close_table", game.pk)
    assert refusal(press(vera, "close_table", game.pk)) == "That game has already ended."
    game.refresh_from_db()
    assert (game.closed, game.rated, game.durak) == (Closure.MODERATOR, False, None)
    assert (ledger.balance(anna), ledger.balance(boris), audit.run().faults) == (1000, 1000, [])
    assert Action.objects.filter(kind="close-table").count() == 1
    assert refusal(undo_last(vera)) == "That cannot be undone."


def test_adjusting_coins_is_a_separate_right_also_for_undoing(boris, vera):
    treasurer, fields = moderator(coins=True), {"amount": -300, "key": uuid4()}
    assert press(vera, "adjust_coins", boris.pk, **fields).status_code == 403
    for _ in range(2):
        press(treasurer, "adjust_coins", boris.pk, **fields)
    assert undo_last(vera).status_code == 403
    assert (ledger.balance(boris), Action.objects.filter(kind="coins").count()) == (700, 1)
    undo_last(treasurer)
    assert (ledger.balance(boris), audit.run().faults) == (1000, [])


def measures_against(player):
    """Every button that acts on a player."""
    room = seating.room_of(player) or seating.open_room(player)
    return [
        ("sanction", player.pk, {"kind": "ban", "length": "day"}),
        ("rename", player.pk, {"name": "Renamed"}),
        ("adjust_coins", player.pk, {"amount": 5, "key": uuid4()}),
        ("lift", sanctions.impose(player, "mute", "Rude").pk, {}),
        ("hide", said(room, player, "hello").pk, {}),
    ]


def refusals(actor, measures, **fields):
    before = Action.objects.count(), list(Sanction.objects.values())
    sentences = {refusal(press(actor, name, pk, **given | fields)) for name, pk, given in measures}
    assert (Action.objects.count(), list(Sanction.objects.values())) == before
    return sentences


def test_a_moderator_cannot_act_on_staff_or_on_themselves(vera, olga):
    treasurer = moderator(coins=True)
    assert refusals(treasurer, measures_against(vera) + measures_against(olga)) == {"You cannot act on staff."}
    assert refusals(treasurer, measures_against(treasurer)) == {"You cannot act on your own account."}


def test_only_the_operator_closes_a_moderators_game(boris, vera, olga):
    game = start_game([moderator(), boris], stake=100)
    assert refusals(vera, [("close_table", game.pk, {})]) == {"You cannot act on staff."}
    press(olga, "close_table", game.pk)
    game.refresh_from_db()
    assert game.closed == Closure.MODERATOR


def test_the_operator_can_act_on_a_moderator_who_then_loses_the_panel(vera, olga):
    press(olga, "sanction", vera.pk, kind="ban", length="day")
    assert client_of(vera).get("/admin/").status_code == 403


@pytest.mark.parametrize("stood_up", [False, True])
def test_a_moderator_cannot_act_on_their_own_table_or_anyone_at_it(anna, boris, stood_up):
    treasurer = moderator(coins=True)
    game = start_game([treasurer, anna, boris])
    if stood_up:
        seating.leave(game.room, treasurer)
    assert refusals(treasurer, [*measures_against(boris), ("close_table", game.pk, {})]) == {
        "You are at this player's table. Leave this to another moderator.",
        "You are at this table. Leave this to another moderator.",
    }


@pytest.mark.parametrize("reason", ["", " \r\n ", "\0", "x" * 301])
def test_every_action_needs_a_reason(anna, boris, olga, reason):
    game = start_game([anna, boris])
    press(olga, "sanction", anna.pk, kind="warn", length="day")
    measures = [
        *measures_against(boris),
        ("close_table", game.pk, {}),
        ("close_case", report(anna, boris, "abuse").case_id, {"reports_seen": 1}),
        ("undo", Action.objects.last().pk, {}),
        ("reset_link", boris.pk, {}),
    ]
    assert all(sentence.startswith("Reason") for sentence in refusals(olga, measures, reason=reason))


def test_the_log_cannot_be_changed_and_outlives_accounts(boris, vera):
    press(vera, "sanction", boris.pk, kind="warn", length="day")
    for tamper in (lambda: Action.objects.update(reason="Other"), Action.objects.all().delete):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            tamper()
    name = boris.username
    delete_account(boris)
    shown = page(vera, "log")
    assert "Insults in chat" in shown
    assert name not in shown
    assert refusal(undo_last(vera)) == "What that concerned is no longer there."


def test_the_operators_reset_link_sets_a_password_and_is_logged_without_its_key(boris, olga, client):
    link = re.search(r'value="(.*?)"', press(olga, "reset_link", boris.pk).text)[1]
    client.post(client.get(link).url, {"password1": "a new long phrase", "password2": "a new long phrase"})
    assert User.objects.get(pk=boris.pk).check_password("a new long phrase")
    assert list(Action.objects.values_list("kind", "by", "player", "details")) == [
        ("reset-link", olga.pk, boris.pk, {})
    ]


def test_there_is_no_reset_link_for_a_guest_or_someone_with_email(boris, olga, settings):
    settings.EMAIL_URL = "memorymail://"
    EmailAddress.objects.create(user=boris, email="boris@example.com", verified=True)
    assert "has an email address" in refusal(press(olga, "reset_link", boris.pk))
    assert refusal(press(olga, "reset_link", create_guest().pk)) == "A guest has no password."
