import time

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.coins import ledger
from games.bots import Level
from games.lobby import seating
from games.lobby.models import ChatLine
from games.members import audit
from games.moderation import measures
from games.moderation.models import Action, Report
from games.moderation.panel.site import PAGES
from games.moderation.reports import raise_sign, report
from tests.rig.accessibility import check_page
from tests.rig.moderation import moderator, operator, said
from tests.rig.processes import eventually
from tests.rig.table_page import PHONE
from tests.rig.tables import make_moves, person, start_game


def test_from_a_report_to_a_ban_that_ends_the_seat_and_settles_the_table(visit):
    anna, boris, vera = person("Anna"), person("Boris"), moderator()
    game = start_game([anna, boris], stake=50, hands="6H 7H | 8H 9H")
    make_moves(game, "0 attack 6H", at=time.time() + 3600)  # so that no clock can end the game instead
    victim, offender = (visit(game.room.get_absolute_url(), user, reduced_motion="reduce") for user in (anna, boris))
    offender.get_by_role("textbox", name="Message").fill("You play like a fool")
    offender.get_by_role("button", name="Send").click()

    victim.get_by_role("button", name="You play like a fool").click()
    with victim.expect_popup() as opened:
        victim.get_by_role("link", name="Report this line").click()
    opened.value.get_by_label("What happened?").fill("All evening")
    opened.value.get_by_role("button", name="Send report").click()
    expect(opened.value.get_by_text("A moderator will look at your report.")).to_be_visible()
    opened.value.close()

    panel = visit(reverse("admin:queue"), vera)
    panel.get_by_role("link", name=boris.username).click()
    panel.get_by_role("button", name="Claim this case").click()
    expect(panel.get_by_text(f"Claimed by {vera}")).to_be_visible()
    expect(panel.get_by_text("All evening")).to_be_visible()
    panel.locator(".reported", has_text="You play like a fool").get_by_role("button", name="Hide").click()
    panel.get_by_role("dialog").get_by_label("Reason").fill("An insult")
    panel.get_by_role("button", name="Confirm").click()
    expect(panel.locator(".reported")).to_contain_text("Hidden")
    expect(victim.locator("#chat-lines")).not_to_contain_text("fool")
    panel.get_by_role("radio", name="Ban").check()
    panel.get_by_role("radio", name="Week").check()
    panel.get_by_label("Reason, which the player will read").fill("Insults in chat")
    panel.get_by_role("button", name="Impose and close the case").click()
    expect(panel.get_by_role("heading", name="Queue")).to_be_visible()
    expect(panel.get_by_role("link", name=boris.username)).to_have_count(0)

    expect(offender.get_by_text("Your account is banned. Reason: Insults in chat. Until").first).to_be_visible()
    expect(victim.locator("#result")).to_contain_text(boris.username)
    game.refresh_from_db()
    assert (game.durak, seating.room_of(boris)) == (1, None)
    assert (ledger.balance(anna), ledger.balance(boris), audit.run().faults) == (1050, 950, [])
    assert [action.kind for action in Action.objects.filter(by=vera).order_by("pk")] == ["hide", "ban", "close-case"]


def test_a_refusal_is_shown_in_the_dialog_and_keeps_what_was_typed(visit):
    boris = person()
    line = said(seating.open_room(boris), boris, "hello")
    panel = visit(reverse("admin:player", args=[boris.pk]), moderator())
    panel.get_by_role("button", name="Hide").click()
    reason = panel.get_by_role("dialog").get_by_label("Reason")
    reason.fill("Spam")
    ChatLine.objects.filter(pk=line.pk).update(hidden=True)
    reason.press("Enter")
    expect(panel.get_by_role("dialog").get_by_role("alert")).to_have_text("That has already been done.")
    expect(reason).to_have_value("Spam")


def test_the_real_worker_gives_a_wait_to_someone_who_keeps_leaving(site):
    boris = person()
    for _ in range(3):
        seating.leave(start_game([boris, person()]).room, boris)
    eventually(boris.sanctions.filter(kind="cool-down").exists, seconds=60)


@pytest.fixture
def busy_case(site):
    anna, boris = person("Anna"), person("W" * 13)
    game = start_game([anna, boris], stake=10, clock=60)
    said(game.room, anna, "Good luck")
    case = report(anna, boris, "abuse", "x" * 200, line=said(game.room, boris, "W" * 200)).case
    raise_sign(
        boris, "one-way", [{"id": anna.pk, "name": anna.username, "games": 6, "paid": 300, "won_back": 0}], game.pk
    )
    measures.sanction(operator(), boris, "mute", "y" * 300)
    case.refresh_from_db()
    return case


def test_every_page_fits_a_phone_passes_axe_and_keeps_to_the_content_policy(visit, busy_case):
    about = {"case": [busy_case.pk], "player": [busy_case.reports.first().reporter_id]}
    paths = [reverse(f"admin:{name}", args=about.get(name)) for *_, name in PAGES]
    page, complaints = visit("/admin/", busy_case.claimed_by, **PHONE), []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    for path in [*paths, f"{reverse('moderation:report')}?line={busy_case.reports.first().line_id}"]:
        assert "default-src 'self'" in page.goto(path).headers["content-security-policy"]
        expect(page.locator(".case-past:empty, .case-past [hx-get]")).to_have_count(0)
        page.locator("main details").evaluate_all("all => all.forEach(details => details.open = true)")
        check_page(page)
    assert complaints == []


def test_a_silent_opponent_is_reported_and_blocked_from_the_tables_menu(visit):
    anna, boris = person(), person("Борис Щ.")
    game = start_game([anna, boris], bots=[Level.NOVICE], clock=60)
    page = visit(game.room.get_absolute_url(), anna, reduced_motion="reduce", **PHONE)
    page.get_by_role("button", name="Table menu").tap()
    links = page.locator(".table-people").get_by_role("link")
    expect(links).to_have_text([boris.username])
    check_page(page)
    with page.expect_popup() as opened:
        links.tap()
    opened.value.get_by_role("button", name="Block").tap()
    expect(opened.value.get_by_role("button", name="Unblock")).to_be_visible()
    opened.value.get_by_role("link", name="Report").tap()
    opened.value.get_by_role("radio", name="Stalling").check()
    opened.value.get_by_role("button", name="Send report").tap()
    expect(opened.value.get_by_text("A moderator will look at your report.")).to_be_visible()
    assert Report.objects.get(reporter=anna).game_id == game.pk
