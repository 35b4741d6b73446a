"""`make screenshots` runs this file through pytest, for its running site, and rewrites docs/screenshots/."""

from playwright.sync_api import expect

from accounts.registration import register
from games.bots import Level
from games.lobby import seating
from games.rules.settings import CLASSIC, Rules
from tests.rig.processes import ROOT
from tests.rig.table_page import PHONE, TablePage
from tests.rig.tables import make_moves, start_game

TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 2}
STOCK = "6C 7D 8C 10C 6D QC JS AC 8S 10D 9D 7H"


def save(page, name):
    page.wait_for_load_state("networkidle")
    page.screenshot(path=ROOT / "docs" / "screenshots" / f"{name}.jpg", quality=88, animations="disabled")


def people(*names):
    return [register(name, None) for name in names]


def test_a_table_of_four(visit, join):
    players = people("Masha", "Boris", "Vera", "Gleb")
    hands = "10S JD QH AD KS KH | 6S 7C 9C KC 6H 8H | 7S QS AS 9H 10H QD | 8D 9S JC KD JH AH"
    game = start_game(players, hands=hands, stock=STOCK, trump="H", attacker=3, stake=50, clock=60)
    table = TablePage(visit(game.room.get_absolute_url(), players[0]))
    friend = visit(game.room.get_absolute_url(), players[2])
    for page, phrase in ((friend, "Hello!"), (table.page, "Good luck!")):
        page.get_by_role("button", name=phrase).click()
    for seat, move in [(3, "attack 9S"), (0, "cover 10S 9S"), (1, "attack 9C"), (0, "cover KH 9C"), (3, "attack KD")]:
        join(game.room, players[seat]).play(move)
    table.wait_for_version(5)
    table.page.mouse.move(0, 0)
    save(table.page, "table-desktop")
    save(TablePage(visit(game.room.get_absolute_url(), players[0], locale="ru", **TALL_PHONE)).page, "table-phone-ru")


def test_the_mentor(visit):
    (player,) = people("Dasha")
    hands = "7C 9S JD QS KD KH | 7S JC KC 6H 8H 9H"
    game = start_game([player], bots=[Level.MASTER], hands=hands, stock=STOCK, trump="H", attacker=1)
    make_moves(game, "1 attack 7S")
    table = TablePage(visit(game.room.get_absolute_url(), player, **TALL_PHONE), touch=True)
    table.page.get_by_role("button", name="Mentor").tap()
    expect(table.page.locator("#hint")).not_to_be_empty()
    save(table.page, "table-phone")


def test_the_home_page_and_the_lobby(visit):
    tables = [(CLASSIC, 2, 0), (Rules(transfer=True, throw_in="neighbours"), 4, 50), (Rules(tricky=True), 3, 0)]
    for host, (rules, size, stake) in zip(people("Egor", "Nina", "Pavel"), tables, strict=True):
        visit(seating.open_room(host, rules=rules, size=size, stake=stake).get_absolute_url(), host)
    save(visit("/"), "home-desktop")
    save(visit("/lobby/", **TALL_PHONE), "lobby-phone")
