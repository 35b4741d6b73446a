"""From an empty browser to the durak, by clicks, by the keyboard, and by following the Mentor."""

import secrets

from playwright.sync_api import expect

from games.bots import Level
from games.table.loading import load
from tests.rig.table_page import PHONE, TablePage, play_to_the_end, seat_everyone

SHORT_GAME = {"hands": "7H 7C KD AS | 9H 8C 6D QD", "stock": "10H JC 6S"}


def sign_up(visit, **screen):
    page, name = visit("/", **screen), f"Player {secrets.randbelow(10**9)}"
    page.get_by_role("link", name="Sign up").first.click()
    page.get_by_label("Name").fill(name)
    page.locator("[name=password1]").fill("seven of hearts")
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("link", name="Lobby").click()
    return page, name


def meet_in_the_lobby(visit, seats, **settings):
    """The host, on a phone, opens a table; the others see it appear and sit down."""
    (host, name), *guests = [sign_up(visit, **PHONE), *(sign_up(visit) for _ in range(seats - 1))]
    host.get_by_role("link", name="Open a table").first.click()
    for setting, value in {**settings, "size": seats, "clock": 60}.items():
        host.locator(f'[name="{setting}"]' + ("" if value is True else f'[value="{value}"]')).check()
    host.get_by_role("button", name="Open the table").click()
    for guest, _ in guests:
        guest.get_by_role("listitem").filter(has_text=name).get_by_role("button", name="Sit down").click()
        expect(guest.locator("#room")).to_be_attached()
    return [TablePage(host, touch=True), *(TablePage(guest) for guest, _ in guests)]


def assert_everyone_sees_the_result(tables):
    result = load(int(tables[0].page.locator("#table").get_attribute("data-game"))).position.result
    assert result is not None
    for table in tables:
        told = "A draw" if result == "draw" else "You are the durak" if result == table.seat else "is the durak"
        expect(table.page.locator("#result h2")).to_contain_text(told)


def holding(tables, role):
    return next(table for table in tables if table.page.locator(f'.near [data-role="{role}"]').count())


def test_two_people_sign_up_and_play_classic(visit):
    tables = meet_in_the_lobby(visit, 2, preset="classic")
    expect(tables[1].page.locator(".table-facts")).to_contain_text("First bout of five")
    play_to_the_end(tables)
    assert_everyone_sees_the_result(tables)


def test_four_people_play_with_transfer_and_neighbours(visit):
    tables = meet_in_the_lobby(visit, 4, deck=24, transfer=True, throw_in="neighbours")
    expect(tables[1].page.locator(".table-facts")).to_contain_text("Neighbours throw in")

    def invite_a_transfer(table):
        ranks = {card[:-1] for card in holding(tables, "defend").hand} if not table.cards("#bout") else set()
        wanted = (move for move in table.moves if move.startswith("transfer") or move.split()[-1][:-1] in ranks)
        return next(wanted, table.plainest_move())

    made = play_to_the_end(tables, invite_a_transfer)
    assert any(move.startswith("transfer") for move in made)
    assert_everyone_sees_the_result(tables)


def test_three_people_play_tricky_with_a_right_and_a_wrong_challenge(visit):
    tables = meet_in_the_lobby(visit, 3, deck=24, tricky=True)
    attacker, defender = holding(tables, "attack"), holding(tables, "defend")
    (third,) = set(tables) - {attacker, defender}
    attacker.play(attacker.moves[0])
    attacker.play(attacker.cheats[0], cheat=True)
    defender.wait_for_version(2)
    honest, cheat = defender.cards("#bout")

    defender.play(f"challenge {cheat}")
    expect(third.page.locator("#log")).to_contain_text("Caught!")
    third.wait_for_version(3)
    assert third.cards(f"#seat-{attacker.seat}") == attacker.hand
    assert cheat in attacker.hand

    third.play(f"challenge {honest}")
    for table in tables:
        expect(table.page.locator("#log")).to_contain_text("was honest")
        expect(table.card(honest)).to_have_attribute("data-checked", "")
    assert defender.cards(f"#seat-{third.seat}") == third.hand

    play_to_the_end(tables, lambda table: "pass" if "pass" in table.moves else table.plainest_move())
    assert_everyone_sees_the_result(tables)


def play_against_a_bot(table, make_a_move):
    while table.wait_for_turn():
        version = table.version
        if table.moves != ["pass"]:  # that one the page plays by itself
            make_a_move()
        table.wait_for_version(version + 1)
    assert_everyone_sees_the_result([table])


def test_a_game_against_a_bot_by_following_the_mentor(visit):
    (table,) = seat_everyone(visit, 1, bots=[Level.NOVICE], screen=PHONE, **SHORT_GAME)

    def follow_the_mentor():
        table.page.get_by_role("button", name="Mentor").tap()
        expect(table.page.locator("#hint")).to_contain_text(".")
        table.press(":is(#hand, .actions) .hinted")
        if table.page.locator(".target").count():
            table.press(".target.hinted")

    play_against_a_bot(table, follow_the_mentor)


def test_a_whole_game_by_keyboard_with_every_move_announced(visit):
    me, other = seat_everyone(visit, hands="7H 9C KS AS | 9H 6C 6D 8D")
    keys, log = me.page.keyboard, me.page.get_by_role("log", name="Moves")

    def press(*names, told):
        version = me.version
        for name in names:
            keys.press(name)
        expect(log).to_contain_text(told)
        other.wait_for_version(version + 1)

    def answer(*moves):
        for move in moves:
            other.play(move)
        me.wait_for_version(other.version)

    while not me.page.locator("#hand :focus").count():
        keys.press("Tab")
    expect(me.page.get_by_role("button", name="7 of hearts")).to_be_focused()
    press("Enter", told="You lead 7♥")
    answer("cover 9H 7H")
    expect(log).to_contain_text("covers 7♥ with 9♥")
    press("d", told="Beaten off")
    answer("attack 6C", "attack 6D")
    expect(me.page.get_by_role("status").filter(has_text="Cover 6♣ 6♦, or take.")).to_be_visible()
    press("ArrowRight", "Enter", "ArrowRight", "Space", told="You cover 6♦ with K♠")
    press("t", told="You take")
    answer("pass", "attack 8D")
    expect(log).to_contain_text("You pick up the cards.")
    press("End", "Enter", told="You cover 8♦ with A♠")
    expect(me.page.get_by_role("status").filter(has_text="You are the durak")).to_be_attached()
