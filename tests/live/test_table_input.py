"""Tapping, dragging and choosing, and what the network or another player may do in the middle of them."""

import re

import pytest
from playwright.sync_api import expect

from games.bots import Level
from games.rules.settings import Rules
from games.table.commit import commit
from games.table.state import By, advance
from tests.rig.table_page import AT_REST, PHONE, TablePage, seat_everyone
from tests.rig.tables import make_moves, person, start_game

BY_HAND_AND_MOUSE = pytest.mark.parametrize("screen", [PHONE, None], ids=["touch", "mouse"])
# Seat 1 leads sevens against seat 0, who can cover either with a trump, or transfer with the trump seven.
SEVENS = {"hands": "9H 6D 7S KS | 7H 7C 7D 8C 9C 10C", "attacker": 1, "rules": Rules(transfer=True)}
SLOW_NETWORK = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) { setTimeout(() => send.call(this, message), 300); };
}"""
HOLD_THE_NEXT_MOVE = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    if (message.includes("move")) window.release = () => send.call(this, message);
    else send.call(this, message);
  };
}"""
WATCH_NEXT_FRAME = """() => addEventListener("click", () => requestAnimationFrame(() => {
  const data = (selector) => document.querySelector(selector)?.dataset;
  window.nextFrame = [data("#bout .card")?.card, data("#turn").version];
}), { once: true })"""

WATCH_THE_HAND = """() => {
  const hand = document.querySelector("#hand");
  const note = () => everInHand.push(...[...hand.children].map((card) => card.dataset.card));
  window.everInHand = [];
  new MutationObserver(note).observe(hand, { childList: true });
}"""


class Finger:
    """Holds a card and moves it, with real touch or mouse events."""

    def __init__(self, table, code):
        self.table = table
        self.screen = table.page.context.new_cdp_session(table.page) if table.touch else None
        table.page.wait_for_function(AT_REST)
        box = table.card(code).bounding_box()
        x, y = box["x"] + 16, box["y"] + 24
        if self.screen:
            self.screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        else:
            table.page.mouse.move(x, y)
            table.page.mouse.down()
        self.move(x, y - 40)

    def move(self, x, y):
        if self.screen:
            self.screen.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": x, "y": y}]})
        else:
            self.table.page.mouse.move(x, y)

    def drop_on(self, locator):
        box = locator.bounding_box()
        self.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if self.screen:
            self.screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.table.page.mouse.up()


def lead(attacker, defender, *cards):
    for card in cards:
        attacker.play(f"attack {card}")
    defender.wait_for_version(attacker.version)


@BY_HAND_AND_MOUSE
def test_a_card_is_on_the_table_within_a_frame_on_a_slow_network(visit, screen):
    me, _ = seat_everyone(visit, hands="7H KC | 7S 9H", screen=screen, brisk=False)
    me.page.evaluate(SLOW_NETWORK)
    me.page.evaluate(WATCH_NEXT_FRAME)
    me.play("attack 7H")
    assert me.page.evaluate("nextFrame") == ["7H", "0"]
    assert (me.hand, me.cards("#bout")) == (["KC"], ["7H"])


def test_a_card_that_loses_the_race_for_the_last_place_comes_back_with_the_reason(visit):
    me, _, rival = seat_everyone(visit, 3, hands="7H 7C KC | 9H 9C | 7D AD", screen=PHONE)
    lead(me, rival, "7H")
    me.page.evaluate(HOLD_THE_NEXT_MOVE)
    me.begin("attack 7C")
    lead(rival, me, "7D")
    assert me.cards("#bout") == ["7H", "7D", "7C"]

    me.page.evaluate("release()")
    expect(me.page.locator("#toasts")).to_contain_text("no room for another card")
    assert (me.hand, me.cards("#bout")) == (["7C", "KC"], ["7H", "7D"])


def test_tapping_a_card_that_cannot_be_played_says_why(visit):
    me, other = seat_everyone(visit, screen=PHONE, **SEVENS)
    lead(other, me, "7H")
    expect(me.page.locator("#hand .playable")).to_have_count(3)
    me.press_card("6D")
    expect(me.page.locator("#toasts")).to_contain_text("Cover with a higher card")
    assert (me.version, me.hand) == (1, ["6D", "9H", "7S", "KS"])


def test_a_double_click_plays_one_card(visit):
    me, _ = seat_everyone(visit, hands="6C 7C 7D 7H 8C 9C | 10C JC QC KC")
    me.card("7D").dblclick(position={"x": 30, "y": 60})
    me.wait_for_version(1)
    assert me.page.locator("#move [name=move]").input_value() == "attack 7D"
    assert me.cards("#bout") == ["7D"]


@BY_HAND_AND_MOUSE
@pytest.mark.parametrize(
    ("place", "told"), [('[data-card="7C"]', "covers 7♣ with 7♠"), ('[data-kind="transfer"]', "transfers with 7♠")]
)
def test_a_card_with_several_uses_waits_for_the_choice_through_a_throw_in(visit, screen, place, told):
    me, other = seat_everyone(visit, screen=screen, **SEVENS | {"hands": "9H 6D 7S KS | 7H 7C 8C 9C 10C"})
    lead(other, me, "7H")
    me.press_card("7S")
    expect(me.page.locator(".target")).to_have_count(2)
    lead(other, me, "7C")
    expect(me.page.locator(".target")).to_have_count(3)
    me.press(f".bout {place}")
    expect(other.page.get_by_role("log", name="Moves")).to_contain_text(told)


@BY_HAND_AND_MOUSE
def test_a_drag_outlives_a_throw_in_and_covers_the_card_it_is_dropped_on(visit, screen):
    me, other = seat_everyone(visit, screen=screen, **SEVENS)
    lead(other, me, "7H")
    finger = Finger(me, "KS")
    lead(other, me, "7C")
    expect(me.page.locator(".held")).to_be_visible()
    finger.drop_on(me.card("7C"))
    me.wait_for_version(3)
    assert me.cards("#bout") == ["7H", "7C", "KS"]


def test_a_card_dropped_on_one_it_cannot_beat_or_back_on_the_hand_is_not_played(visit):
    me, other = seat_everyone(visit, **SEVENS)
    lead(other, me, "7H", "7C")
    Finger(me, "9H").drop_on(me.card("9H"))
    Finger(me, "9H").drop_on(me.card("7C"))
    expect(me.page.locator("#toasts")).to_contain_text("Cover with a higher card")
    assert (me.version, len(me.hand)) == (2, 4)


def test_focus_and_a_half_typed_message_outlive_other_players_moves(visit):
    me, other = seat_everyone(visit, hands="7H KC | 9H 6D QD", stock="AC AD 6S")
    me.play("attack 7H")
    me.card("KC").focus()
    other.wait_for_version(1)
    other.play("cover 9H 7H")
    me.wait_for_version(2)
    expect(me.card("KC")).to_be_focused()

    me.play("pass")
    message = me.page.locator("#chat-form input")
    message.press_sequentially("good d")
    other.wait_for_version(3)
    lead(other, me, "6D")
    expect(message).to_be_focused()
    expect(message).to_have_value("good d")


def test_a_lost_connection_is_shown_and_heals_in_mid_bout(visit):
    me, other = seat_everyone(visit, screen=PHONE, **SEVENS)
    lead(other, me, "7H")
    me.page.context.set_offline(True)
    expect(me.page.get_by_text("Connection lost").first).to_be_visible()
    other.play("attack 7C")
    me.begin("cover 9H 7H")
    me.page.evaluate(WATCH_THE_HAND)

    me.page.context.set_offline(False)
    me.wait_for_version(3)
    expect(me.page.get_by_text("Connection lost").first).to_be_hidden()
    other.wait_for_version(3)
    assert me.cards("#bout") == other.cards("#bout") == ["7H", "9H", "7C"]
    assert "9H" not in me.page.evaluate("everInHand")


def test_a_finished_bout_stays_on_show_before_it_is_swept(visit):
    me, other = seat_everyone(visit, hands="7H KC | 9H", stock="AC AD 6S", brisk=False)
    me.page.evaluate("document.querySelector('#table').style.setProperty('--linger', 1e6)")
    lead(me, other, "7H")
    other.play("cover 9H 7H")
    expect(me.page.locator("#status")).to_contain_text("Beaten off")
    assert (me.cards("#bout"), me.hand) == (["7H", "9H"], ["KC"])


def test_the_tab_says_whose_turn_it_is_and_the_clock_runs(visit):
    me, other = seat_everyone(visit, hands="7H KC | 9H 6D")
    expect(me.page).to_have_title(re.compile(r"^Your turn"))
    clock = me.page.locator(".near .seat-clock")
    expect(clock).to_have_text(re.compile(r"^\d+$"))
    expect(clock).not_to_have_text(clock.inner_text())
    lead(me, other, "7H")
    expect(me.page).not_to_have_title(re.compile(r"^Your turn"))
    expect(other.page).to_have_title(re.compile(r"^Your turn"))


@pytest.mark.parametrize(
    ("opted_in", "tricky", "bot", "passes"),
    [(False, False, False, False), (True, False, False, True), (True, True, False, False), (False, False, True, True)],
    ids=["among people", "opted in", "tricky", "against a bot"],
)
def test_passing_by_itself(visit, opted_in, tricky, bot, passes):
    me = person()
    me.auto_pass = opted_in
    me.save()
    company = {"people": [me], "bots": [Level.NOVICE]} if bot else {"people": [me, person()]}
    game = start_game(**company, rules=Rules(tricky=tricky), hands="7H KC | 9H 6D")
    make_moves(game, "0 attack 7H", "1 cover 9H 7H")
    page = visit("/", me)
    page.clock.install()
    page.goto(game.room.get_absolute_url())
    table = TablePage(page)
    page.clock.run_for(2500)
    sent = page.locator("#move [name=move]").input_value()
    assert sent == ("pass" if passes else "")
    if passes:
        table.wait_for_version(3)


def test_a_cheat_takes_three_deliberate_presses(visit):
    me, other = seat_everyone(visit, hands="7H KC QC | 9H 6D 8D", rules=Rules(tricky=True), screen=PHONE)
    me.play("attack 7H")
    me.press_card("KC")
    expect(me.page.locator("#toasts")).to_contain_text("does not match")
    me.press("#cheat")
    me.press_card("KC")
    assert me.cards("#bout") == ["7H"]

    me.press('.slot[data-kind="attack"]')
    other.wait_for_version(2)
    expect(me.page.locator("#cheat")).to_have_attribute("aria-pressed", "false")
    honest, cheat = (
        other.card(code).evaluate("card => card.getAttributeNames() + card.className") for code in ("7H", "KC")
    )
    assert honest == cheat


def test_leaving_asks_first(visit):
    me, other = seat_everyone(visit, hands="7H KC | 9H 6D", screen=PHONE)
    for answer in ("Stay", "Leave"):
        assert not other.over
        me.page.get_by_role("button", name="Table menu").tap()
        me.page.get_by_role("button", name="Leave").tap()
        me.page.get_by_role("dialog", name="Leave the table?").get_by_role("button", name=answer).tap()
    expect(other.page.locator("#result")).to_contain_text("You win")
    expect(me.page.locator("#table[data-game]")).to_have_count(0)


def test_at_a_larger_free_table_a_player_may_resign_instead_of_leaving(visit):
    people = [person() for _ in range(3)]
    me = TablePage(visit(start_game(people, clock=60).room.get_absolute_url(), people[0]))
    me.page.get_by_role("button", name="Table menu").click()
    me.page.get_by_role("button", name="Leave").click()
    me.page.get_by_role("button", name="Resign").click()
    expect(me.page.locator("#result")).to_contain_text("You are the durak")


def test_a_player_whom_the_clock_passes_for_can_say_that_they_are_back(visit):
    people = [person(), person()]
    game = start_game(people, hands="7H KC | 9H 6D", clock=60)
    state = make_moves(game, "0 attack 7H", "1 cover 9H 7H")
    assert commit(advance(state, "0 pass", By.CLOCK, state.at))
    page = visit(game.room.get_absolute_url(), people[0], **PHONE)
    expect(page.locator("#log")).to_contain_text("Out of time: You pass")
    page.get_by_role("button", name="I’m back").tap()
    expect(page.locator(".near [data-away]")).to_have_count(0)


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_a_card_flies_to_the_table_unless_motion_is_reduced(visit, motion, flies):
    (me,) = seat_everyone(visit, 1, bots=[Level.NOVICE], hands="7H KC | 9H 6D", brisk=False)
    me.page.emulate_media(reduced_motion=motion)
    play = "card => { card.click(); return document.querySelector('#bout .card').getAnimations().length > 0; }"
    assert me.card("7H").evaluate(play) is flies


def test_a_spectator_sees_the_bout_but_no_hand_and_no_buttons(visit):
    me, _ = seat_everyone(visit, hands="7H KC | 9H 6D")
    spectator = TablePage(visit(me.page.url))
    lead(me, spectator, "7H")
    assert spectator.cards("#table") == ["7H"]
    expect(spectator.page.locator(".actions")).to_have_count(0)


def test_on_a_phone_the_chat_is_a_drawer_that_marks_unread_lines(visit):
    me, other = seat_everyone(visit, hands="7H KC | 9H 6D", screen=PHONE)
    other.page.locator("#chat-form input").fill("Good luck")
    other.page.keyboard.press("Enter")
    expect(me.page.locator(".chat-unread")).to_be_attached()
    me.page.get_by_role("button", name="Chat", exact=True).tap()
    expect(me.page.locator("#chat-lines")).to_be_visible()
    expect(me.page.locator("#chat-lines")).to_contain_text("Good luck")
    expect(me.page.locator(".chat-unread")).not_to_be_attached()
