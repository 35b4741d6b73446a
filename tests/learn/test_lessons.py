import re
from html import escape

import pytest
from django.conf import settings

from accounts.models import User
from games.learn.course import COURSE
from games.learn.lessons import LEARNER
from games.rules import rights
from games.rules.cards import names
from games.rules.judge import legal_moves
from games.rules.moves import Kind

every_lesson = pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.slug)


def hand(position, seat=LEARNER):
    return set(names(position.hands[seat]))


# What each lesson's goal and last words claim of its final position.
GOALS = {
    "cover": lambda end: not end.past.last_bout.taken and end.bout.attacker == LEARNER and len(hand(end)) == 6,
    "trumps": lambda end: not end.past.last_bout.taken and "AS" in names(end.past.last_bout.cards),
    "take": lambda end: {"KH", "KS"} <= hand(end),
    "throw-in": lambda end: end.past.last_bout.attacks == 2 and "9S" in hand(end),
    "limits": lambda end: end.past.last_bout.attacks == 2 and not end.past.last_bout.passed,
    "drawing-order": lambda end: "AS" in hand(end),
    "last-trump": lambda end: end.result == 1,
    "draw": lambda end: end.result == "draw",
    "transfer": lambda end: {"8D", "8S"} <= hand(end, seat=1),
    "challenge": lambda end: end.past.penalties == (0, 1) and end.past.last_bout.taken,
}


def send(client, lesson, version, move):
    return client.post(f"/learn/{lesson.slug}/move/", {"game": 0, "version": version, "move": move}).text


def last(pattern, html):
    return re.findall(pattern, html)[-1]


@every_lesson
def test_following_the_hints_reaches_the_goal_with_no_account(db, client, lesson):
    html = client.get(f"/learn/{lesson.slug}/").text
    for turn in lesson.turns:
        assert escape(str(turn.guidance)) in html
        move = last('data-move="([^"]+)"', client.get(last('hx-get="([^"]+)"', html)).text)
        assert move in last('<i id="moves"[^>]*>([^<]*)', html).split(",")
        html = send(client, lesson, last(r'id="turn" data-version="(\d+)"', html), move)
    assert f'data-learnt="{lesson.slug}"' in html
    assert GOALS[lesson.slug](lesson.line[-1].position)
    assert not User.objects.exists()
    assert settings.SESSION_COOKIE_NAME not in client.cookies


@every_lesson
def test_every_other_legal_move_gets_a_reason_written_for_it(lesson):
    for number, turn in enumerate(lesson.turns):
        position = lesson.line[lesson.stops[number]].position
        assert rights.awaited(position) >> LEARNER & 1
        for move in legal_moves(position, LEARNER)[0]:
            assert lesson.objection(number, move) in ([None] if move.action == turn.move else turn.wrong.values())
        for wrong in turn.wrong:
            kind, *cards = wrong.split()
            assert Kind(kind)
            assert set(cards[:1]) <= hand(position)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("cover 6H 8H", "a six is lower than an eight"),
        ("take", "no need to take"),
        ("cover QD 8H", "Cover with a higher card of the same suit"),
        ("cover AS 8H", "not in your hand"),
        ("resign", "not the way to this lesson"),
    ],
)
def test_a_wrong_move_comes_back_with_a_reason_and_may_be_tried_again(client, move, reason):
    html = send(client, COURSE[0], 1, move)
    assert reason in html
    assert re.findall(r'id="turn" data-version="(\d+)"', html) == ["1"]


def test_a_move_made_while_the_replies_are_being_shown_counts_for_the_next_turn(client):
    assert "data-learnt" in send(client, COURSE[0], 2, "cover QD 9D")


@pytest.mark.parametrize(
    ("version", "move"), [(99, "pass"), ("x", "pass"), (1, "dance"), (1, ""), ("9" * 5000, "take")]
)
def test_nonsense_is_refused_in_words(client, version, move):
    assert send(client, COURSE[0], version, move).startswith('<p id="refusal"')


@pytest.mark.parametrize("path", ["/learn/poker/", "/learn/cover/hint/2/", "/learn/cover/hint/5/"])
def test_an_unknown_lesson_or_turn_is_no_page(db, client, path):
    assert client.get(path).status_code == 404


def test_the_list_leads_to_every_lesson_and_each_to_the_next(db, client):
    links = re.findall(r'href="([^"]+)" data-lesson', client.get("/learn/").text)
    assert links == [f"/learn/{lesson.slug}/" for lesson in COURSE]
    for lesson, onward in zip(COURSE, [*links[1:], "/play/"], strict=True):
        assert f'"{onward}"' in send(client, lesson, lesson.stops[-2], lesson.turns[-1].move)
