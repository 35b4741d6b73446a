from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.guests import create_guest
from accounts.models import Block
from games.lobby import seating
from games.lobby.models import ChatLine, Room
from games.members.removal import delete_account
from games.moderation import cases, dossier
from games.moderation.models import Case, Report
from games.moderation.reports import report
from tests.rig.moderation import client_of, page, press, said
from tests.rig.tables import person, play_out, start_game

REPORT = reverse("moderation:report")


def test_a_reported_line_brings_its_game_and_the_chat_around_it(anna, boris):
    game = start_game([anna, boris], stake=10)
    lines = [said(game.room, (anna, boris)[number % 2], f"line {number}") for number in range(60)]
    sent = client_of(anna).post(f"{REPORT}?line={lines[41].pk}", {"kind": "abuse", "note": " very\r\nrude "})
    made = Report.objects.get()
    assert sent.url == game.room.get_absolute_url()
    assert (made.case.player, made.reporter, made.note, made.game) == (boris, anna, "very rude", game)
    assert [line["text"] for line in made.chat] == [f"line {number}" for number in range(12, 52)]
    assert made.table == {"stake": 10, "private": False, "players": [anna.username, boris.username]}


def test_a_reported_player_brings_the_last_game_together_and_its_chat(anna, boris):
    game = start_game([anna, boris], private=True)
    said(game.room, boris, "hurry up")
    play_out(game)
    ChatLine.objects.create(
        room=game.room, author=boris, text="the next day", said_at=game.ended_at + timedelta(days=1)
    )
    seating.leave(game.room, boris)
    start_game([boris, person()])
    made = report(anna, boris, "stalling")
    assert (made.game, [line["text"] for line in made.chat]) == (game, ["hurry up"])


def test_a_stranger_cannot_bring_a_private_rooms_chat_to_moderators(anna, boris):
    game = start_game([boris, person()], private=True)
    line = said(game.room, boris, "a secret")
    assert client_of(anna).get(f"{REPORT}?line={line.pk}").status_code == 404
    made = report(anna, boris, "bad-name")
    assert (made.game, made.chat) == (None, [])


def test_someone_who_left_a_private_room_can_report_only_what_was_said_in_their_game(anna, boris):
    game = start_game([boris, anna], private=True)
    during = said(game.room, boris, "during")
    seating.leave(game.room, anna)
    after = said(game.room, boris, "after")
    assert [client_of(anna).get(f"{REPORT}?line={line.pk}").status_code for line in (during, after)] == [200, 404]


def test_the_evidence_outlives_the_chat_the_room_and_both_accounts(anna, boris, vera):
    game = start_game([anna, boris])
    case = report(anna, boris, "abuse", line=said(game.room, boris, "<b>you fool</b>")).case
    name = boris.username
    play_out(game)
    delete_account(boris)
    delete_account(anna)
    Room.objects.filter(pk=game.room_id).delete()
    assert not ChatLine.objects.exists()
    shown = page(vera, "case", case.pk)
    assert "&lt;b&gt;you fool&lt;/b&gt;" in shown
    assert name in shown
    assert reverse("history:replay", args=[game.pk]) in shown
    press(vera, "close_case", case.pk, reports_seen=1)
    assert not cases.queue(vera).exists()


def test_reports_merge_per_player_and_the_gravest_come_first(anna, boris, vera):
    slow, named = person("Slow"), person("Named")
    report(anna, slow, "stalling")
    report(anna, named, "bad-name")
    report(anna, boris, "stalling")
    report(person(), boris, "abuse")
    queue = [(case.player, case.urgency, case.reports.count()) for case in cases.queue(vera)]
    assert queue == [(boris, 50, 2), (named, 20, 1), (slow, 10, 1)]


def test_the_chat_of_overlapping_reports_is_read_once(anna, boris, vera):
    room = start_game([anna, boris]).room
    for number in range(100):
        line = said(room, boris, f"line {number}")
        if number in (20, 45, 99):
            case = report(anna, boris, "abuse", line=line).case
    shown = [[int(line["text"][5:]) for line in lines] for lines in dossier.complaints(case).conversations]
    assert shown == [list(range(46)), list(range(70, 100))]
    assert page(vera, "case", case.pk).count(">Reported<") == 3


def test_one_reporter_counts_once_and_a_guest_counts_half(anna, boris):
    for kind in ("stalling", "abuse", "abuse", "collusion"):
        report(anna, boris, kind)
    assert (Case.objects.get().urgency, Report.objects.count()) == (40, 3)
    report(create_guest(), boris, "abuse")
    assert Case.objects.get().urgency == 60


def test_a_reporter_can_block_in_the_same_step(anna, boris):
    client_of(anna).post(f"{REPORT}?player={boris.pk}", {"kind": "abuse", "block": "on"})
    assert Block.objects.filter(blocker=anna, blocked=boris).exists()


def test_too_many_reports_are_refused_and_the_text_is_kept(anna, boris):
    client, url = client_of(anna), f"{REPORT}?player={boris.pk}"
    answers = [client.post(url, {"kind": "abuse", "note": f"note {number}"}) for number in range(11)]
    assert Report.objects.count() == 10
    assert "Not so fast" in answers[-1].text
    assert "note 10" in answers[-1].text


@pytest.mark.parametrize("query", ["", "line=x", "player=-1", f"player={10**30}", "line=%00", f"line={'9' * 5000}"])
def test_a_report_about_nobody_is_not_found(anna, query):
    assert client_of(anna).get(f"{REPORT}?{query}").status_code == 404


@pytest.mark.parametrize(
    "fields", [{}, {"kind": "one-way"}, {"kind": "abuse", "note": "\0"}, {"kind": "abuse", "note": "x" * 501}]
)
def test_a_bad_report_is_explained_and_not_filed(anna, boris, fields):
    assert "errorlist" in client_of(anna).post(f"{REPORT}?player={boris.pk}", fields).text
    assert not Report.objects.exists()


def test_nobody_reports_themselves(anna):
    assert "You cannot report yourself." in client_of(anna).post(f"{REPORT}?player={anna.pk}", {"kind": "abuse"}).text
    assert not Case.objects.exists()
