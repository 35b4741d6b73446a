"""What the table's page costs, asks for and tells assistive technology."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from accounts import registration
from games.live.sockets import Close
from games.lobby import chat, rooms, seating
from games.members import removal
from games.rules.settings import Rules
from tests.rig.accessibility import check_page
from tests.rig.table_page import PHONE, TablePage, seat_everyone
from tests.rig.tables import make_moves, person, start_game

LISTEN = """() => {
  Object.assign(window, { speakers: [], rustles: 0 });
  window.AudioContext = class extends AudioContext { constructor() { super(); speakers.push(this); } };
  window.AudioBufferSourceNode = class extends AudioBufferSourceNode { start() { super.start(); rustles++; } };
}"""
A_HIDDEN_TAB = """
  let hidden = true;
  Object.defineProperty(document, "hidden", { get: () => hidden });
  window.show = () => { hidden = false; document.dispatchEvent(new Event("visibilitychange")); };
  window.sockets = [];
  window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };
  window.closeWith = (code) => { sockets.at(-1).onclose(new CloseEvent("close", { code })); sockets.at(-1).close(); };
"""


@pytest.mark.parametrize("screen", [PHONE, None], ids=["phone", "desktop"])
def test_axe_finds_nothing_from_the_deal_to_the_result(visit, screen):
    rules = Rules(tricky=True, transfer=True)
    me, other = seat_everyone(visit, hands="7S 9H | 7H KC", stock="6D 6S", attacker=1, rules=rules, screen=screen)
    other.play("attack 7H")
    me.wait_for_version(1)
    me.press_card("7S")
    check_page(me.page)

    me.play("challenge 7H")
    me.page.get_by_role("button", name="Table menu").click()
    check_page(me.page)

    me.page.get_by_role("button", name="Close").click()
    other.page.get_by_role("button", name="Table menu").click()
    other.page.get_by_role("button", name="Leave").click()
    other.page.locator("#leave-dialog").get_by_role("button", name="Leave").click()
    expect(me.page.locator("#result h2")).to_be_visible()
    check_page(me.page)


def test_axe_finds_nothing_on_a_missing_page(visit):
    page = visit("/no-such-page/")
    expect(page.get_by_role("heading", level=1)).to_have_text("No such page")
    check_page(page)


def test_a_first_visit_is_small_and_stays_on_the_site_with_a_quiet_console(visit):
    people = [person(), person()]
    game = start_game(people, hands="6C 10D JH QS KC AD | 7C 8C", stock="9D 6S")
    page = visit("about:blank", people[0])
    requests, complaints = [], []
    page.on("requestfinished", lambda request: requests.append(request))
    page.on("console", lambda message: complaints.append(message.text))
    response = page.goto(game.room.get_absolute_url())
    TablePage(page, brisk=False).play("attack 6C")
    page.wait_for_load_state("networkidle")

    policy = response.headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert {urlsplit(request.url).netloc for request in requests} == {urlsplit(page.url).netloc}
    assert complaints == []
    sizes = [request.sizes() for request in requests]
    transferred = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    assert 30_000 < transferred <= 150_000


def test_the_site_can_be_installed_on_a_phone(visit):
    page = visit("/")
    browser = page.context.new_cdp_session(page)
    assert browser.send("Page.getAppManifest")["errors"] == []
    obstacles = {error["errorId"] for error in browser.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert obstacles <= {"in-incognito"}


@pytest.mark.parametrize("stood_up", [False, True])
def test_a_new_name_reaches_the_table(visit, stood_up):
    anna, boris = person(), person()
    room = start_game([anna, boris], hands="7H KD | 8H 9D", clock=60).room
    table = TablePage(visit(room.get_absolute_url(), anna))
    table.play("attack 7H")
    if stood_up:
        seating.leave(room, boris)
        table.wait_for_version(2)
    registration.rename(boris, f"Renamed{boris.pk}")
    rooms.redraw_for(boris)
    expect(table.page.locator(".seats .seat-name")).to_have_text(boris.username)
    assert table.cards("#bout") == ["7H"]


def test_a_deleted_account_leaves_an_open_table_and_its_chat(visit):
    anna, boris = person(), person()
    room = start_game([anna, boris], hands="7H KD | 8H 9D", clock=60).room
    chat.say(room, boris, "Goodbye")
    seating.leave(room, boris)
    page = visit(room.get_absolute_url(), anna)
    chat.say(room, anna, "Goodbye to you")
    expect(page.locator("#chat-lines")).to_contain_text("Goodbye to you")
    expect(page.locator("#table")).to_contain_text(boris.username)
    removal.delete_account(boris)
    expect(page.locator("main")).not_to_contain_text(boris.username)


@pytest.mark.parametrize(("four_colours", "inks"), [(False, 2), (True, 4)])
def test_the_deck_has_as_many_colours_as_its_player_chose(visit, four_colours, inks):
    anna = person()
    anna.four_colours = four_colours
    anna.save()
    page = visit(start_game([anna, person()], hands="7C 7D 7H 7S | 9H", clock=60).room.get_absolute_url(), anna)
    colours = page.locator("#hand .card").evaluate_all("cards => cards.map(card => getComputedStyle(card).color)")
    assert (len(colours), len(set(colours))) == (4, inks)


@pytest.mark.parametrize("sound", [True, False])
def test_a_card_is_heard_only_by_someone_who_wants_sound(visit, sound):
    anna = person()
    anna.sound = sound
    anna.save()
    room = start_game([anna, person()], hands="7H KC | 9H 6D", clock=60).room
    table = TablePage(visit(room.get_absolute_url(), anna))
    table.page.evaluate(LISTEN)
    table.page.locator("#status").click()  # a browser stays silent until the page is touched
    table.page.wait_for_function("() => speakers.every(speaker => speaker.state === 'running')")
    table.play("attack 7H")
    assert table.page.evaluate("[speakers.length, rustles]") == ([1, 1] if sound else [0, 0])


def test_a_page_that_made_way_for_a_newer_one_comes_back_only_when_it_is_shown(visit):
    anna = person()
    game = start_game([person(), anna], hands="7H KC | 9H 6D", clock=60)
    page = visit("/", anna)
    page.add_init_script(A_HIDDEN_TAB)
    page.clock.install()
    page.goto(game.room.get_absolute_url())
    table = TablePage(page)
    page.wait_for_function("() => sockets.at(-1)?.readyState === WebSocket.OPEN")
    opened = page.evaluate("(code) => { closeWith(code); return sockets.length; }", Close.MAKE_WAY.value)
    make_moves(game, "0 attack 7H")
    page.clock.run_for(60_000)
    assert page.evaluate("sockets.length") == opened

    page.evaluate("show()")
    table.wait_for_version(1)
