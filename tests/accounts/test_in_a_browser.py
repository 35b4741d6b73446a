import json
import secrets

from playwright.sync_api import expect

from accounts import blocks, sanctions
from accounts.coins import ledger
from accounts.models import User
from tests.rig.accessibility import check_page
from tests.rig.tables import person, play_out, start_game

PHONE = {"viewport": {"width": 360, "height": 640}}


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def test_an_account_from_sign_up_to_deletion(visit):
    name = f"Мария {secrets.randbelow(10**8)}"
    page = visit("/accounts/signup/?next=/wallet/", **PHONE)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill("short")
    press(page, "Show password")
    expect(page.get_by_label("Password", exact=True)).to_have_attribute("type", "text")
    press(page, "Sign up")
    expect(page.get_by_text("too short")).to_be_visible()
    check_page(page)
    page.get_by_label("Password", exact=True).fill("six of spades")
    press(page, "Sign up")
    expect(page.locator("#balance")).to_have_text("1,000")

    page.goto("/preferences/")
    page.get_by_role("link", name="Change password").click()
    for field, typed in {
        "oldpassword": "six of spades",
        "password1": "ace of clubs",
        "password2": "ace of clubs",
    }.items():
        page.locator(f"[name={field}]").fill(typed)
    press(page, "Change password")
    page.wait_for_url("**/preferences/")
    page.locator(".menu summary").click()
    page.get_by_role("button", name="Log out").click()

    page.get_by_role("link", name="Log in").first.click()
    page.get_by_label("Name").fill(f" {name.upper()} ")
    page.get_by_label("Password", exact=True).fill("ace of clubs")
    page.keyboard.press("Enter")
    expect(page.locator(".menu-name")).to_have_text(name)

    page.goto("/preferences/")
    with page.expect_download() as download:
        press(page, "Download my data")
    assert json.loads(download.value.path().read_text())["name"] == name
    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Password", exact=True).fill("ace of clubs")
    press(page, "Delete for good")
    expect(page.get_by_text("Your account has been deleted.")).to_be_visible()
    assert not User.objects.named(name).exists()


def test_a_phone_shows_the_wallet_a_warning_and_a_ban_with_nothing_in_the_way(visit):
    anna, boris = person(), person()
    play_out(start_game([anna, boris], stake=100, hands="7H | 6H 6D"))
    ledger.adjust(anna, -1050, "Щ" * 80, None)
    blocks.block(anna, boris)
    sanctions.impose(anna, "warn", "Щ" * 80)
    page = visit("/wallet/", anna, **PHONE)
    check_page(page)
    page.get_by_role("button", name="I understand").click()
    expect(page.get_by_text("A moderator has warned you.")).to_have_count(0)
    press(page, "Top up 150 coins")
    expect(page.locator("#balance")).to_have_text("200")
    expect(page.get_by_text("A moderator has warned you.")).to_have_count(0)
    page.goto("/preferences/")
    check_page(page)
    sanctions.impose(anna, "ban", "Threats")
    page.reload()
    expect(page.get_by_text("Your account is banned. Reason: Threats.")).to_be_visible()
    check_page(page)
