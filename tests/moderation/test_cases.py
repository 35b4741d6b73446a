import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.denial import Denied
from games.moderation import aftermath, cases, staff
from games.moderation.models import CLAIM_LASTS, Action, Case
from games.moderation.reports import report
from tests.rig.moderation import client_of, moderator, page, press, refusal
from tests.rig.racing import race
from tests.rig.tables import person, start_game


@pytest.fixture
def case(anna, boris):
    return report(anna, boris, "abuse").case


def test_a_claimed_case_is_closed_to_other_moderators(case, boris, vera):
    press(vera, "claim", case.pk)
    other, taken = moderator(), f"{vera} is working on this case."
    assert refusal(press(other, "claim", case.pk)) == taken
    assert refusal(press(other, "sanction", boris.pk, kind="ban", length="day")) == taken
    assert refusal(press(other, "close_case", case.pk, reports_seen=1)) == taken
    press(other, "release", case.pk)
    assert taken in page(other, "case", case.pk)


@pytest.mark.parametrize(
    "let_go",
    [
        lambda holder, case: press(holder, "release", case.pk),
        lambda holder, case: Case.objects.update(claimed_at=timezone.now() - CLAIM_LASTS),
        lambda holder, case: staff.dismiss(holder),
    ],
    ids=["released", "lapsed", "dismissed"],
)
def test_a_case_let_go_can_be_claimed(case, vera, let_go):
    cases.claim(vera, case)
    let_go(vera, case)
    other = moderator()
    assert cases.claim_next(other) == case
    assert Case.objects.get().holder == other


def test_the_next_case_is_the_most_urgent_that_is_free_and_not_at_ones_table(case, anna, vera):
    opponent = person()
    start_game([vera, opponent])
    report(anna, opponent, "collusion")
    mild = report(anna, person(), "stalling").case
    cases.claim(moderator(), case)
    assert press(vera, "claim_next")["HX-Redirect"] == mild.get_absolute_url()


def test_a_report_that_arrives_while_deciding_keeps_the_case_open(case, boris, vera):
    report(person(), boris, "collusion")
    press(vera, "sanction", boris.pk, kind="mute", length="day", case=case.pk, reports_seen=1, close="")
    assert (list(cases.queue(vera)), boris.sanctions.count()) == ([case], 1)
    press(vera, "close_case", case.pk, reports_seen=2)
    assert list(cases.queue(vera)) == []


def test_a_closed_case_can_be_reopened_unless_there_is_a_newer_one(case, anna, boris, vera):
    press(vera, "close_case", case.pk, reports_seen=1)
    press(vera, "undo", Action.objects.last().pk)
    assert list(cases.queue(vera)) == [case]
    press(vera, "close_case", case.pk, reports_seen=1, reason="Only banter")
    newer = report(anna, boris, "abuse").case
    assert "newer open case" in refusal(press(vera, "undo", Action.objects.last().pk))
    assert list(cases.queue(vera)) == [newer]
    assert "Only banter" in page(vera, "case", newer.pk, past=1)


def test_a_case_shows_every_report_page_by_page_and_closes_from_any(anna, boris, vera):
    for number, kind in enumerate(["stalling", "abuse", "abuse", "collusion", "abuse", "abuse"]):
        case = report(anna, boris, kind, f"Complaint {number}").case
    first, second = (page(vera, "case", case.pk, page=number) for number in (1, 2))
    assert re.findall(r">Complaint (\d)<", first + second) == ["1", "2", "4", "5", "3", "0"]
    assert 'href="?page=2"' in first
    assert 'name="reports_seen" value="6"' in second


def test_reports_about_staff_are_for_the_operator_alone(anna, vera, olga):
    case = report(anna, vera, "abuse", "a private complaint").case
    for reader in (vera, moderator()):
        assert client_of(reader).get(case.get_absolute_url()).status_code == 404
        assert "a private complaint" not in page(reader, "player", vera.pk)
        assert case.get_absolute_url() not in page(reader, "player", vera.pk, past=1)
        assert list(cases.queue(reader)) == []
    assert "a private complaint" in page(olga, "case", case.pk)


def test_the_operator_can_close_a_case_about_themselves(anna, olga):
    case = report(anna, olga, "stalling").case
    press(olga, "close_case", case.pk, reports_seen=1)
    assert list(cases.queue(olga)) == []


def test_closed_cases_are_forgotten_after_half_a_year_and_open_ones_never(case, anna, vera):
    still_open = report(anna, person(), "abuse").case
    cases.close(vera, case, "Nothing in it", reports_seen=1)
    aftermath.forget_old(timezone.now() + timedelta(days=179))
    assert Case.objects.count() == 2
    aftermath.forget_old(timezone.now() + timedelta(days=181))
    assert list(Case.objects.all()) == [still_open]


def test_simultaneous_reports_make_one_case_which_one_of_two_moderators_gets(live_db):
    boris, reporters, moderators = person(), [person() for _ in range(3)], [moderator(), moderator()]
    race(*(lambda reporter=reporter: report(reporter, boris, "abuse") for reporter in reporters))
    case = boris.cases.get()
    assert case.urgency == 120
    claims = race(*(lambda one=one: cases.claim(one, Case.objects.get(pk=case.pk)) for one in moderators))
    assert sorted(isinstance(claim, Denied) for claim in claims) == [False, True]
    case.delete()
