"""Plays at a table as a person does: through what the page shows, by mouse or by touch."""

from itertools import cycle

from playwright.sync_api import expect

from tests.rig.tables import person, start_game

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
VERSION = "Number(document.querySelector('#turn').dataset.version)"
# Nothing is in the air, and no finished bout is still on show.
AT_REST = """() => !document.querySelector('#bout[data-ended], .ghost:not(.held)')
    && !document.getAnimations().some((animation) => animation.id === 'flight')"""

# A point on the element (on a card's index, which is all that a tight fan shows), once a press there would reach it.
AIM = f"""([selector, depth]) => {{
  const element = document.querySelector(selector);
  if (!element || element.ariaDisabled === "true" || !({AT_REST})()) return null;
  const box = element.getBoundingClientRect();
  const point = [box.x + Math.min(box.width / 5, 20), box.y + depth];
  return element.contains(document.elementFromPoint(...point)) ? point : null;
}}"""

GLANCE = f"""(version) => {VERSION} >= version && {{
  version: {VERSION},
  awaited: Boolean(document.querySelector(".near [data-awaited]")),
  over: Boolean(document.querySelector("#result h2")),
}}"""


def card_selector(code):
    return f':is(#hand, #bout) [data-card="{code}"]'


class TablePage:
    def __init__(self, page, *, touch=False, brisk=True):
        """`brisk` spares a test the motion, and the pause over each finished bout."""
        self.page, self.touch = page, touch
        self._depths = cycle([14, 34])  # two quick presses on one spot would count as a double click
        expect(page.locator("#table[data-game] #hand")).to_be_attached(timeout=15_000)
        page.wait_for_load_state()  # the cards are drawn before the scripts that make them playable have run
        if brisk:
            page.emulate_media(reduced_motion="reduce")
            # That stops no flight that began with the page.
            page.evaluate("for (const each of document.getAnimations()) if (each.id === 'flight') each.finish()")
            page.evaluate("document.querySelector('#table').style.setProperty('--linger', 0)")

    @property
    def version(self):
        return self.page.evaluate(VERSION)

    @property
    def seat(self):
        return int(self.page.locator("#table").get_attribute("data-seat"))

    @property
    def over(self):
        return self.page.locator("#result h2").count() > 0

    @property
    def hand(self):
        return self.cards("#hand")

    @property
    def moves(self):
        """The honest moves on offer, such as "cover 9H 7H"."""
        return [move for move in self.page.evaluate("document.querySelector('#moves').textContent").split(",") if move]

    @property
    def cheats(self):
        return [move for move in (self.page.locator("#moves").get_attribute("data-cheats") or "").split(",") if move]

    def cards(self, within):
        return self.page.locator(f"{within} [data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")

    def card(self, code):
        return self.page.locator(card_selector(code))

    def press(self, selector):
        point = self._wait_for(AIM, [selector, next(self._depths)])
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    def press_card(self, code):
        self.press(card_selector(code))

    def begin(self, move, *, cheat=False):
        """Make a move without waiting for the server's answer."""
        kind, *cards = move.split()
        if cheat:
            self.press("#cheat")
        if kind == "challenge":
            self.press("#challenge")
        if not cards:
            self.press(f'button[data-move="{kind}"]')
            return
        self.press_card(cards[0])
        if self.page.evaluate("Boolean(document.querySelector('#hand .selected'))"):
            self.press(card_selector(cards[1]) if kind == "cover" else f'.slot[data-kind="{kind}"]')

    def play(self, move, *, cheat=False):
        """Make a move and wait until the table shows it; returns the version then shown."""
        version = self.version
        self.begin(move, cheat=cheat)
        return self.wait_for_version(version + 1)["version"]

    def wait_for_version(self, version):
        return self._wait_for(GLANCE, version)

    def _wait_for(self, script, argument):
        """Most waits are over at once, and asking costs far less than polling."""
        return self.page.evaluate(script, argument) or self.page.wait_for_function(script, arg=argument).json_value()

    def wait_for_turn(self):
        """Until this seat is awaited or the game is over; true if there is a move to make."""
        self.page.wait_for_function(
            "() => document.querySelector('#result h2, #table:not(:has(#bout[data-ended])) .near [data-awaited]')"
        )
        return not self.over

    def plainest_move(self):
        """The first card offered, else Take or Done."""
        return next(move for move in self.moves if not move.startswith("challenge"))


def play_to_the_end(tables, choose=TablePage.plainest_move):
    """Play a game in which every seat is one of these pages, and return the moves made."""
    made, version = [], max(table.version for table in tables)
    while not (glances := [table.wait_for_version(version) for table in tables])[0]["over"]:
        table = next(table for table, glance in zip(tables, glances, strict=True) if glance["awaited"])
        made.append(choose(table))
        version = table.play(made[-1])
    return made


def seat_everyone(visit, seats=2, *, bots=(), screen=None, brisk=True, **game):
    """Deal a game (see `start_game`) and give a TablePage for each person. `screen` is the first one's."""
    people = [person() for _ in range(seats)]
    path = start_game(people, bots=bots, **{"clock": 60} | game).room.get_absolute_url()
    first = TablePage(visit(path, people[0], **screen or {}), touch=screen is PHONE, brisk=brisk)
    return [first, *(TablePage(visit(path, other)) for other in people[1:])]
