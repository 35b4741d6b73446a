import pytest
from django.utils import translation

from accounts import blocks, sanctions
from accounts.denial import Denied
from games.lobby import chat, panels
from games.lobby.phrases import PHRASES
from tests.rig.rooms import snapshot_of, stored, waiting_room
from tests.rig.tables import person

pytestmark = pytest.mark.django_db


def read(room, user=None):
    return panels.fragments(snapshot_of(room), user and user.pk)["chat-lines"]


def test_a_line_stays_text():
    room, anna, boris = waiting_room(2)
    chat.say(room, anna, '<img src=x onerror="alert(1)">')
    assert "&lt;img src=x onerror=&quot;alert(1)&quot;&gt;" in read(room, boris)
    assert stored(room).version > room.version


@pytest.mark.parametrize(
    ("typed", "kept"),
    [(" Привет,\r\n\tмир ", "Привет, мир"), ("a\x00b\u202ec", "abc"), ("и\u0306", "й"), ("👩\u200d🌾", "👩\u200d🌾")],
)
def test_a_line_is_tidied(typed, kept):
    room, anna = waiting_room(1)
    assert chat.say(room, anna, typed).text == kept


@pytest.mark.parametrize(("typed", "why"), [("x" * 201, "too long"), (" \x00\u200b\u200d", "Write something")])
def test_a_line_must_say_something_and_not_too_much(typed, why):
    room, anna = waiting_room(1)
    with pytest.raises(Denied, match=why):
        chat.say(room, anna, typed)
    assert chat.say(room, anna, "я" * 200)


def test_a_repeated_line_is_refused_however_it_is_dressed():
    room, anna, boris = waiting_room(2)
    chat.say(room, anna, "Ходи уже")
    chat.say(room, anna, "?")
    with pytest.raises(Denied, match="just said that"):
        chat.say(room, anna, "ХОДИ  уже!!!")
    assert chat.say(room, boris, "Ходи уже")


def test_a_flood_is_refused():
    room, anna = waiting_room(1)
    for number in range(5):
        chat.say(room, anna, f"line {number}")
    with pytest.raises(Denied, match="Not so fast"):
        chat.say_phrase(room, anna, "hello")


def test_spectators_and_the_muted_cannot_write():
    room, anna = waiting_room(1)
    sanctions.impose(anna, sanctions.Kind.MUTE, "Abuse")
    with pytest.raises(Denied, match="may not write"):
        chat.say(room, anna, "hello")
    with pytest.raises(Denied, match="Only the players"):
        chat.say(room, person(), "hello")
    assert not room.lines.exists()


def test_a_quick_phrase_is_read_in_the_readers_language():
    room, anna, boris = waiting_room(2)
    chat.say_phrase(room, anna, "luck")
    assert PHRASES["luck"] in read(room, boris)
    with translation.override("ru"):
        assert "Удачи!" in read(room, boris)


def test_a_block_hides_lines_from_the_blocker_alone_and_at_once():
    room, anna, boris, vera = waiting_room(3)
    chat.say(room, anna, "something rude")
    version = stored(room).version
    blocks.block(boris, anna)
    assert stored(room).version > version
    assert ["something rude" in read(room, reader) for reader in (anna, boris, vera)] == [True, False, True]


def test_a_hidden_line_is_shown_to_nobody():
    room, anna = waiting_room(1)
    room.lines.create(author=anna, text="something rude", hidden=True)
    assert "something rude" not in read(room, anna) + read(room)


@pytest.mark.parametrize("private", [False, True])
def test_outsiders_read_only_a_public_rooms_chat(private):
    room, anna = waiting_room(1, private=private)
    chat.say(room, anna, "between us")
    assert ("between us" in read(room)) != private


def test_drawing_a_room_asks_the_database_nothing(django_assert_num_queries):
    room, anna, _ = waiting_room(2)
    chat.say(room, anna, "hello")
    taken = snapshot_of(room)
    with django_assert_num_queries(0):
        assert set(panels.fragments(taken, anna.pk)) == {"room", "chat-lines"}
