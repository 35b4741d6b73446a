from playwright.sync_api import expect

from games.learn.basics import COVER
from games.learn.finer_points import CHALLENGE, TRANSFER
from tests.rig.accessibility import check_page
from tests.rig.table_page import PHONE, TablePage


def follow(table, lesson):
    for turn in lesson.turns:
        expect(table.page.get_by_text(str(turn.guidance))).to_be_visible()
        table.play(turn.move)
    expect(table.page.get_by_text(str(lesson.moral))).to_be_visible()


def test_a_newcomer_on_a_phone_errs_asks_retries_and_finishes_a_lesson(visit):
    page = visit("/learn/", **PHONE)
    page.get_by_role("link", name="Start the first lesson").click()
    table = TablePage(page, touch=True)
    table.begin("cover KC 8H")
    expect(page.locator("#hint")).to_contain_text("You need a heart.")
    assert "KC" in table.hand
    assert table.card("8H").bounding_box()["width"] >= 44
    page.get_by_role("button", name="Show me").click()
    expect(page.locator("#hand .hinted")).to_have_attribute("data-card", "9H")
    check_page(page)

    table.play("cover 9H 8H")
    page.get_by_role("link", name="Start again").click()
    expect(page.locator('#hand [data-card="9H"]')).to_be_visible()
    follow(TablePage(page, touch=True), COVER)
    page.get_by_role("link", name="Next lesson").click()
    expect(page.locator("h1")).to_have_text("Trumps")

    page.get_by_role("link", name="All lessons").click()
    expect(page.locator(".learnt:visible")).to_have_count(1)
    expect(page.get_by_role("link", name="Carry on learning")).to_have_attribute("href", "/learn/trumps/")
    check_page(page)
    assert [cookie["name"] for cookie in page.context.cookies()] == ["csrftoken"]


def test_a_transfer_can_be_learnt_from_the_page(visit):
    follow(TablePage(visit(f"/learn/{TRANSFER.slug}/")), TRANSFER)


def test_the_last_lesson_leads_to_a_real_game(visit):
    page = visit(f"/learn/{CHALLENGE.slug}/")
    follow(TablePage(page), CHALLENGE)
    page.get_by_role("button", name="Play a real game").click()
    page.wait_for_url("**/room/**")
    expect(page.locator("#hand .card")).to_have_count(6)


def test_the_rules_fit_a_phone_and_pass_axe(visit):
    page = visit("/rules/", **PHONE)
    check_page(page)
