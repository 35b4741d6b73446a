import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.lobby import chat, seating
from games.lobby.models import Room, Seat
from games.lobby.rooms import touch
from games.lobby.waiting import OFFER_BOTS_AFTER
from games.rules.settings import Rules
from games.table import absence
from tests.rig.accessibility import check_page
from tests.rig.processes import eventually
from tests.rig.rooms import attended_room, seat_of, snapshot_of, stored
from tests.rig.sites import EmbeddedSite
from tests.rig.tables import make_moves, person, start_game

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def room_on(page):
    page.wait_for_url("**/room/*/")
    return Room.objects.get(code=page.url.split("/")[-2])


def test_play_now_is_one_click_and_so_is_the_rematch_dealt_with_this_browsers_randomness(visit):
    page = visit("/", **PHONE)
    check_page(page)
    button(page, "Play now").tap()
    expect(page.locator("#hand [data-card]")).to_have_count(6)
    room = room_on(page)
    seed_hash = snapshot_of(room).seed_hash
    eventually(room.seats.exclude(entropy="").exists)

    absence.leave(room.game_id, room.seats.get(bot="").user_id)  # resigns
    expect(page.locator(".place.mine")).to_contain_text("1")
    button(page, "Rematch").tap()
    expect(page.locator(f'#table:not([data-game="{room.game_id}"]) #hand [data-card]')).to_have_count(6)
    remembered = json.loads(page.evaluate("(key) => localStorage.getItem(key)", f"durak:deal:{seed_hash}"))
    assert (remembered["room"], [remembered["entropy"], None]) == (room.code, stored(room).game.entropy)


def test_a_friend_follows_an_invitation_over_plain_http(browser, lan_site):
    port = urlsplit(lan_site.url).port
    with browser.new_context() as ours, browser.new_context(**PHONE) as theirs:
        host, friend = ours.new_page(), theirs.new_page()
        host.goto(f"http://friends.test:{port}/")
        assert host.evaluate("[isSecureContext, Boolean(navigator.clipboard)]") == [False, False]
        host.get_by_role("link", name="Invite friends").click()
        host.get_by_label("Your name").fill("Вера")
        button(host, "Open the table").click()
        host.wait_for_url("**/room/*/")
        button(host, "Copy").click()
        host.get_by_label("Message").press("Control+V")
        link = host.get_by_label("Message").input_value()
        assert link == host.url
        button(host, "QR").click()
        host.wait_for_function("() => document.querySelector('#qr-dialog img').naturalWidth > 0")
        host.keyboard.press("Escape")

        friend.goto(link)
        check_page(friend)
        friend.get_by_label("Your name").fill("Миша")
        button(friend, "Sit down").tap()
        expect(host.locator("#room")).to_contain_text("Миша")
        expect(host.locator(".countdown")).to_be_visible()
        for page in (host, friend):
            expect(page.locator("#hand [data-card]")).to_have_count(6)


@pytest.fixture
def lan_site(tmp_path):
    with EmbeddedSite(tmp_path, "--host", "0.0.0.0") as running:
        yield running


def test_the_form_fills_in_presets_and_offers_no_table_that_cannot_be_dealt(visit):
    page = visit("/new/", person(), **PHONE)
    check_page(page)
    five_seats, short_deck = page.locator('[name="size"][value="5"]'), page.locator('[name="deck"][value="24"]')
    page.get_by_label("Classic").check()
    expect(page.get_by_label("No limit", exact=True)).to_be_checked()
    short_deck.check()
    expect(five_seats).to_be_disabled()
    expect(page.get_by_label("Classic")).not_to_be_checked()
    page.get_by_label("Modern").check()
    five_seats.check()
    expect(short_deck).to_be_disabled()
    button(page, "Open the table").tap()
    assert (room_on(page).size, room_on(page).rules) == (5, {})

    button(page, "Master").tap()
    button(page, "Remove Master").wait_for()
    check_page(page)
    button(page, "Start now").tap()
    expect(page.locator("#hand [data-card]")).to_have_count(6)


def test_the_lobby_follows_rooms_and_keeps_its_filters_in_the_address(visit):
    page = visit("/lobby/?deck=24&clock=15", person(), **PHONE)
    terms = {"rules": Rules(deck=24, transfer=True), "clock": 15, "stake": 25}
    (small, anna), (_, boris) = attended_room(1, size=3, **terms), attended_room(1, size=4, **terms)
    row = page.get_by_role("listitem").filter(has_text=anna.username)
    expect(row).to_contain_text("25 coins")
    expect(page.get_by_text(boris.username)).to_be_visible()
    check_page(page)

    page.get_by_label("Seats", exact=True).select_option("3")
    expect(page.get_by_text(boris.username)).to_have_count(0)
    assert page.url.endswith("/lobby/?seats=3&deck=24&clock=15")
    button(row, "Sit down").tap()
    assert room_on(page) == small
    button(page, "Agree to stake 25 coins").tap()
    expect(button(page, "You are ready")).to_be_visible()
    assert small.seats.filter(agreed=True).count() == 2


def test_quick_match_offers_bots_after_a_short_wait(visit):
    page = visit("/lobby/?seats=3&deck=52&clock=15")
    button(page, "Quick match").click()
    room = room_on(page)
    expect(page.locator("#play-bots")).to_be_hidden()
    Room.objects.filter(pk=room.pk).update(opened_at=room.opened_at - OFFER_BOTS_AFTER)
    touch(room.pk)
    button(page, "Play bots instead").click()
    expect(page.locator("#hand [data-card]")).to_have_count(6)
    assert Seat.objects.filter(room=room).count() == 3


def test_chat_keeps_a_half_typed_line_and_can_mute_block_and_report(visit):
    room, anna, boris = attended_room(2, size=4, private=True)
    page = visit(room.get_absolute_url(), anna)
    box, lines = page.get_by_label("Message"), page.locator("#chat-lines li")
    box.fill("half a tho")
    rude = chat.say(room, boris, "<b>rude</b>")
    expect(lines).to_have_text([f"{boris.username} <b>rude</b>"])
    expect(box).to_be_focused()
    page.keyboard.type("ught\n")
    expect(lines.last).to_contain_text("half a thought")
    expect(box).to_have_value("")

    lines.first.click()
    expect(page.get_by_role("link", name="Report this line")).to_have_js_property("search", f"?line={rude.pk}")
    button(page, "Mute at this table").click()
    page.reload()
    expect(lines).to_have_count(1)
    button(page, "Unmute all").click()
    lines.first.click()
    button(page, "Block").click()
    expect(lines).to_have_count(1)
    assert anna.blocks.get().blocked == boris


def test_someone_sitting_down_does_not_move_the_hosts_keyboard_focus(visit):
    room, host = attended_room(1, size=4, private=True)
    page = visit(room.get_absolute_url(), host)
    button(page, "Novice").focus()
    guest = person("Boris")
    seating.sit(room, guest)
    expect(page.locator("#room")).to_contain_text(guest.username)
    expect(button(page, "Novice")).to_be_focused()


def test_a_spectator_reads_but_cannot_write_and_may_take_a_seat_that_comes_free(visit):
    anna, boris, vera = person(), person(), person("Vera")
    game = start_game([anna, boris], clock=60)
    page = visit(game.room.get_absolute_url(), vera)
    chat.say_phrase(game.room, anna, "luck")
    expect(page.locator("#chat-lines")).to_contain_text("Good luck!")
    expect(page.get_by_label("Message")).to_be_hidden()

    make_moves(game, "1 resign")
    seating.leave(game.room, boris)
    button(page, "Sit down").click()
    expect(page.get_by_label("Message")).to_be_visible()
    assert seat_of(vera).room == game.room
