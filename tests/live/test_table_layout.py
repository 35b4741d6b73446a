"""Whatever the screen and however many cards, everything on the table can be seen and pressed."""

import itertools
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.registration import register
from games.rules.cards import NAMES
from games.rules.settings import Rules
from tests.rig.table_page import TablePage
from tests.rig.tables import make_moves, person, start_game

SCREENS = [(360, 640), (390, 844), (844, 390), (1366, 768)]
ATTACKS = ["2C", "2D", "2H", "3C", "3D", "3H", "4C", "4D", "4H"]
COVERS = ["2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S"]

FAULTS = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.offsetWidth > 1);
  const name = (element) => element.dataset.card ?? (element.id || element.className || element.textContent);
  const shows = (element, x, y) => element.contains(document.elementFromPoint(x, y));
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");

  const facts = ".seat-name, .seat b, .seat em, #status, #stock b, #discard b, .bout-room, .table-facts .badge";
  for (const element of all(`#table :is(button, a, ${facts})`)) {
    const box = element.getBoundingClientRect();
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
      faults.push(`${name(element)} is off the screen`);
    if (element.matches(".card")) continue;
    if (!shows(element, box.x + box.width / 2, box.y + box.height / 2)) faults.push(`${name(element)} is covered`);
    if (element.matches("button, a") && Math.min(box.width, box.height) < 44) faults.push(`${name(element)} is small`);
    if (element.matches("button, em") && element.scrollWidth > element.clientWidth)
      faults.push(`${name(element)} is cut short`);
  }

  for (const card of all("#hand .card, #bout .card, #stock [data-card]")) {
    const [box, style, width] = [card.getBoundingClientRect(), getComputedStyle(card), card.offsetWidth];
    const { a, b } = new DOMMatrix(style.transform).rotate(parseFloat(style.rotate) || 0);
    // Points on the rank and on the suit under it, in card widths from the card's centre.
    for (const [x, y] of [[-0.42, -0.5], [-0.2, -0.5], [-0.31, -0.1]]) {
      const across = box.x + box.width / 2 + (x * a - y * b) * width;
      const down = box.y + box.height / 2 + (x * b + y * a) * width;
      if (!shows(card, across, down)) faults.push(`the index of ${name(card)} is covered`);
    }
    if (parseFloat(getComputedStyle(card, "::after").fontSize) < 14) faults.push(`${name(card)} is too small to read`);
  }
  return faults;
}"""

UNDER_THE_VERDICT = """() => {
  const verdict = document.querySelector("#verdict > *").getBoundingClientRect();
  return [...document.querySelectorAll("#table [data-card], #stock b, #discard b")].filter((element) => {
    const { left, right, top, height } = element.getBoundingClientRect();
    return left < verdict.right && right > verdict.left && top < verdict.bottom && top + height / 2 > verdict.top;
  }).map((element) => element.outerHTML);
}"""

_numbers = itertools.count(1000)


def long_named(people):
    return [register(f"Александра-Вера {next(_numbers)}", None) for _ in range(people)]


def crowded_game(seats, cards_in_hand):
    """Seat 0 has covered eight of nine attack cards, at a table with every button."""
    people = long_named(seats)
    spare = [card for card in NAMES if card not in ATTACKS + COVERS]
    hands = [COVERS + spare[-cards_in_hand:], [*ATTACKS, spare[0]], *([card] for card in spare[1 : seats - 1])]
    rules = Rules(deck=52, bout_limit=None, transfer=True, tricky=True)
    game = start_game(people, rules=rules, hands="|".join(map(" ".join, hands)), attacker=1, clock=60, mentor=True)
    game.deal["bout"] = 2
    game.deal["hands"].insert(seats - 1, game.deal["hands"].pop(1))  # the attacker sits before the defender
    game.deal["attacker"] = seats - 1
    game.save()
    for attack, cover in zip(ATTACKS, [*COVERS, None], strict=True):
        make_moves(game, f"{seats - 1} attack {attack}", *([f"0 cover {cover} {attack}"] if cover else []))
    return game, people[0]


@pytest.mark.parametrize("cards_in_hand", [6, 18, 30])
@pytest.mark.parametrize("seats", [2, 6])
def test_a_crowded_table_fits_every_screen(visit, seats, cards_in_hand):
    game, defender = crowded_game(seats, cards_in_hand)
    table = TablePage(visit(game.room.get_absolute_url(), defender, locale="ru"))
    assert (len(table.hand), len(table.cards("#bout"))) == (cards_in_hand, 17)

    faults = {}
    for width, height in SCREENS:
        table.page.set_viewport_size({"width": width, "height": height})
        faults[width, height] = table.page.evaluate(FAULTS)
    assert faults == {screen: [] for screen in SCREENS}


def test_the_result_fits_every_screen_above_a_big_hand(visit):
    people = [person() for _ in range(6)]
    game = start_game(people, stake=50, hands="|".join([" ".join(NAMES[16:47]), *NAMES[47:]]))
    make_moves(game, "0 resign")
    page = TablePage(visit(game.room.get_absolute_url(), people[0])).page
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for part in (page.locator("#result h2"), page.locator("#result a"), page.locator("#agree")):
            expect(part).to_be_in_viewport(ratio=1)


def test_a_score_for_two_shortens_names_only_when_there_is_no_room(visit):
    def names_cut_short(people, width):
        game = start_game(people)
        make_moves(game, "0 resign")
        page = visit(game.room.get_absolute_url(), people[0], viewport={"width": width, "height": 844})
        for score in page.locator(".place-score").all():
            expect(score).to_be_in_viewport(ratio=1)
        return page.locator(".place-name").evaluate_all("all => all.map(name => name.scrollWidth > name.clientWidth)")

    assert names_cut_short([person("Alexandra") for _ in range(2)], 600) == [False, False]
    assert names_cut_short(long_named(2), 360) == [True, True]


def test_a_verdict_covers_no_index_and_no_count(visit):
    people = long_named(2)
    game = start_game(people, rules=Rules(tricky=True), hands="7H KC | 9H 6D", stock="AC 6S", clock=60)
    page = visit("/", people[0], locale="ru", reduced_motion="reduce")
    make_moves(game, "0 attack 7H", "1 challenge 7H")
    page.clock.install()
    page.clock.pause_at(timezone.now() + timedelta(minutes=1))  # the verdict lasts only seconds
    page.goto(game.room.get_absolute_url())
    expect(page.locator("#verdict")).to_contain_text(people[1].username)
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.screenshot()  # draws a frame, in which the cards are fitted to the new size
        assert page.evaluate(UNDER_THE_VERDICT) == [], (width, height)
