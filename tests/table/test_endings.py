"""An ending is shown from its news alone, so the news must say what the database does."""

import re
from contextlib import closing

import pytest

from games.bots import Level
from games.lobby.models import Room
from games.table import absence
from games.table.models import Closure
from tests.rig.tables import make_moves, person, start_game

ENDINGS = {
    "durak": lambda game, seats: seats[1].send("resign"),
    "from a worker": lambda game, seats: make_moves(game, "0 resign"),
    "closed": lambda game, seats: absence.close(game.pk, Closure.MODERATOR),
}


def result_and_room(html):
    [result] = re.findall(r'<div id="result"><.*?</div></div>', html)
    [room] = re.findall(r'<section id="room".*?</section>', html, re.DOTALL)
    return result, room


@pytest.mark.parametrize("terms", [{"stake": 10}, {"bots": [Level.NOVICE], "hands": "7H | 9H | 8C"}], ids=str)
@pytest.mark.parametrize("ending", ENDINGS)
def test_an_ending_looks_the_same_pushed_as_read_afresh(join, ending, terms):
    people = [person(), person()]
    game = start_game(people, **terms)
    seats = [join(game.room, user) for user in people]
    ENDINGS[ending](game, seats)
    pushed = []
    for seat in seats:
        with closing(seat):
            seat.wait_for(lambda seat: seat.over)
            pushed.append(result_and_room(seat.received[-1]))
    Room.objects.filter(pk=game.room_id).update(version=1000)  # whoever still holds the room must read it again
    assert pushed == [result_and_room(join(game.room, user).received[0]) for user in people]
    assert all('id="agree"' in room for _, room in pushed)


def test_an_ending_after_a_change_whose_news_was_lost_shows_both(join):
    people = [person(), person()]
    game = start_game(people)
    seat = join(game.room, people[0])
    game.room.lines.create(author=people[1], text="Well played")
    Room.objects.filter(pk=game.room_id).update(version=1000)
    seat.send("resign")
    seat.wait_for(lambda seat: seat.over)
    assert "Well played" in "".join(seat.received)
