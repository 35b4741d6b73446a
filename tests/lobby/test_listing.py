import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts import blocks
from games.bots import Level
from games.lobby import chat, filters, matchmaking, rows, seating
from games.lobby.listing import Catalogue, Listed, Selection, select
from games.lobby.models import Room, Status
from games.lobby.snapshot import Terms
from games.rules.settings import MODERN, Rules
from tests.rig.rooms import seated, stored, waiting_room
from tests.rig.tables import make_moves, person, start_game

ANY = filters.EVERY_TABLE


def listed_ids(query=""):
    chosen = select(Catalogue().current(), filters.from_query(query), 30)
    return [table.id for table in chosen.waiting], [table.id for table in chosen.playing]


def test_the_lobby_lists_public_tables_that_want_players_and_games_between_people(db):
    wanting, _ = waiting_room(1)
    live = start_game([person(), person()])
    waiting_room(1, private=True)
    waiting_room(2, size=2)
    waiting_room(1)[0].seats.update(away=True)
    start_game([person(), person()], private=True)
    start_game([person()], bots=[Level.NOVICE])
    assert listed_ids() == ([wanting.pk], [live.room_id])


@pytest.mark.parametrize(
    ("query", "fitting"),
    [
        ("seats=4", [1]),
        ("deck=36", [0]),
        ("stake=+COINS+", [1]),
        ("stake=free&clock=30&transfer=no&tricky=no", [0]),
        ("transfer=yes&tricky=yes&clock=15", [1]),
        ("seats=4&deck=36", []),
        ("seats=99999999999999999999&deck=%00&colour=red", [0, 1]),
    ],
)
def test_filters(db, query, fitting):
    rooms = [waiting_room(1)[0], waiting_room(1, size=4, stake=10, clock=15, rules=Rules(52, True, tricky=True))[0]]
    assert listed_ids(query)[0] == [rooms[index].pk for index in fitting]


def test_only_rooms_that_changed_are_read_again(db, django_assert_num_queries):
    room, host = waiting_room(1, size=3)
    waiting_room(1)
    catalogue = Catalogue()
    before = catalogue.current()
    with django_assert_num_queries(1):
        assert catalogue.current() == before
    chat.say(room, host, "hello")
    assert catalogue.current() == before  # so nothing is pushed
    seating.add_bot(room, host)
    after = catalogue.current()
    assert after[0].bots == 1
    assert after[1] is before[1]


def patched(page, html):
    """Does to a list of (id, row) what htmx does with these out-of-band swaps."""
    for swap in re.split(r'(?=<(?:li id="\S+"|li|ul) hx-swap-oob=|<p id="more)', html):
        places = [name for name, _ in page]
        if found := re.fullmatch(r'<li id="(\S+)" hx-swap-oob="delete"></li>', swap):
            del page[places.index(found[1])]
        elif found := re.fullmatch(r'<li hx-swap-oob="innerHTML:#(\S+)">(.*)</li>', swap):
            page[places.index(found[1])] = found.groups()
        elif found := re.fullmatch(r'<ul hx-swap-oob="(\w+):#(\S+)"><li id="(\S+)">(.*)</li></ul>', swap):
            page.insert(places.index(found[2]) + 1 if found[1] == "afterend" else 0, found.groups()[2:])
    return page


def rows_of(selection):
    return re.findall(r'<li id="(\S+)">(.*?)</li>(?=<li id=|</ul>$)', rows.whole(selection)["waiting"])


TERMS = Terms(MODERN, 6, 0, 30, private=False, mentor=False)
selections = st.dictionaries(st.integers(1, 9), st.integers(0, 2)).map(
    lambda bots: select([Listed(n, f"c{n}", False, TERMS, ANY, ("Anna",), bots[n]) for n in sorted(bots)], ANY, 5)
)


@given(selections, selections)
def test_the_pushed_changes_turn_any_list_into_any_other(before, after):
    pushed = rows.changes(before, after)
    assert len(rows_of(after)) == len(after.waiting) <= 5
    assert patched(rows_of(before), pushed) == rows_of(after)
    assert pushed.count("row-who") == len(set(after.waiting) - set(before.waiting))


def test_a_capped_list_says_how_many_more_there_are():
    assert "and 7 more tables" in rows.changes(Selection(), Selection(more_waiting=7))


def test_quick_match_takes_the_table_closest_to_starting(db):
    waiting_room(1, size=4)
    nearly_full, *_ = waiting_room(3, size=4)
    assert matchmaking.quick_match(person(), ANY) == nearly_full


def test_quick_match_springs_no_stake_cheating_or_blocked_player_on_anyone(db):
    me = person()
    waiting_room(1, stake=10)
    waiting_room(1, rules=Rules(tricky=True))
    blocks.block(me, waiting_room(1)[1])
    assert seated(matchmaking.quick_match(me, ANY)) == {me.pk}


def test_quick_match_opens_a_table_that_the_same_search_then_finds(db):
    wanted = filters.from_query("seats=3&deck=24&transfer=yes&clock=15&stake=coins")
    anna = person()
    room = matchmaking.quick_match(anna, wanted)
    assert (room.size, room.rules, room.clock, room.stake) == (3, {"deck": 24, "transfer": True}, 15, 10)
    assert matchmaking.quick_match(anna, wanted) == matchmaking.quick_match(person(), wanted) == room


def test_play_now_returns_a_player_to_their_game_and_deals_again_once_it_is_over(db):
    anna = person()
    room = matchmaking.play_now(anna)
    first = stored(room).game
    assert matchmaking.play_now(anna).game == first
    make_moves(first, "0 resign")
    assert matchmaking.play_now(anna) == room
    assert (stored(room).status, room.games.count(), Room.objects.count()) == (Status.PLAYING, 2, 1)
