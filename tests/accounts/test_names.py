import pytest
from django.core.exceptions import ValidationError
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from accounts import names
from games.lobby.facts import LEVELS


@pytest.mark.parametrize(
    "name",
    [
        *("Anna", "Иван Петров", "Ёжик_77", "José", "Ελένη", "山田たろう", "김민수", "محمد", "प्रिया", "Ivan Грозный"),
        *("Talbot", "Робот", "Modest", "badminton", "Stafford", "DurakKing", "Суббота", "J. R.", "42"),
    ],
)
def test_names_in_any_script_are_accepted_as_typed(name):
    assert names.acceptable(name) == name


@pytest.mark.parametrize(
    "name",
    [
        *("admin", "AdMiN", "adm1n", "a.d.m.i.n", "TheAdmin", "Ａｄｍｉｎ", "Админ", "М0дератор", "Moderator7", "mod"),
        *(
            "Durak Staff",
            "support_1",
            "Durak",
            "Поддержка",
            "Bot",
            "b0t",
            "Master bot",
            "MasterBot",
            "bot2",
            "Бот Вася",
        ),
        *("Mentor", "Guest 1234", "Гость 1234", "Former player", "Бывший игрок"),
    ],
)
def test_names_like_staff_bots_or_the_sites_labels_are_refused(name):
    with pytest.raises(ValidationError):
        names.acceptable(name)


@pytest.mark.parametrize(
    "name",
    [
        "",
        "a",
        "x" * 21,
        "<b>hi",
        "a/b",
        "..",
        "=1+1",
        "-1",
        "a\0b",
        "a\u202eb",
        "ab\u200b",
        "\u3164\u3164",
        "Ивaн",
        "a" + "\u0316" * 9,
    ],
)
def test_markup_invisible_characters_and_mixed_alphabets_are_refused(name):
    with pytest.raises(ValidationError):
        names.acceptable(name)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_nobody_takes_the_name_of_a_bot_or_a_former_player_in_any_language(language):
    with translation.override(language):
        labels = [*map(str, LEVELS.values()), translation.gettext("Former player"), translation.gettext("Guest")]
    assert [label for label in labels if not names.is_reserved(label)] == []


@pytest.mark.parametrize(
    "spellings",
    [
        "Иван иван ИВАН",
        "Ivan ivan lvan 1van I.van",
        "Bill BILL bill",
        "Boba Вова",
        "Olga 0lga",
        "Marta rnarta",
        "Ёж еж",
    ],
)
def test_look_alikes_are_one_name(spellings):
    assert len({names.skeleton(name) for name in spellings.split()}) == 1


def test_different_names_stay_different():
    different = ["Anna", "Anna2", "Hanna", "Иван", "Ivan", "Маша", "Миша", "Саша", "Паша", "山田", "田中"]
    assert len({names.skeleton(name) for name in different}) == len(different)


@given(st.text(st.characters(categories=["L", "Nd"], max_codepoint=0x52F), min_size=1, max_size=12))
def test_case_and_stray_spaces_never_change_a_name(name):
    assert names.skeleton(f"  {name.upper()}\r\n") == names.skeleton(name.lower()) == names.skeleton(name)


@given(st.text(max_size=24))
def test_any_text_is_refused_in_words_or_gives_a_name_that_reads_back(typed):
    try:
        name = names.acceptable(typed)
    except ValidationError:
        return
    assert names.acceptable(name) == name
    assert names.skeleton(name)
