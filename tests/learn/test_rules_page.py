import re

import pytest

from games.rules.bouts import MAX_IDLE_BOUTS
from games.rules.cards import BEATERS, BY_NAME, SUITS


@pytest.fixture
def html(db, client):
    return client.get("/rules/").text


def test_the_drawn_covers_are_right_or_wrong_as_the_engine_says(html):
    examples = re.findall(r'(?s)class="example (right|wrong)".*?data-card="(\w+)".*?data-card="(\w+)"', html)
    assert len(examples) == 4
    for verdict, attack, cover in examples:
        assert BEATERS[SUITS.index("S")][BY_NAME[attack]] >> BY_NAME[cover] & 1 == (verdict == "right")


@pytest.mark.parametrize(
    "choice",
    [
        "earns the next lead",
        "the lead and four more",
        "Still the player who began the bout",
        "having emptied their hand last",
        f"After {MAX_IDLE_BOUTS} bouts in a row",
        "nothing to lose",
    ],
)
def test_each_disputed_point_is_settled(html, choice):
    assert choice in html.partition('<h2 id="disputes">')[2]


def test_its_links_lead_somewhere(html, client):
    assert set(re.findall('href="#([^"]+)"', html)) <= set(re.findall(' id="([^"]+)"', html))
    assert {client.get(link).status_code for link in re.findall('href="(/learn/[^"]+)"', html)} == {200}
