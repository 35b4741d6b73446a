import pytest
from django.utils import translation
from django.utils.safestring import mark_safe
from hypothesis import given
from hypothesis import strategies as st

from games.live.partials import compact, stencil

VALUES = st.one_of(st.text("<>&\"'\0{}%aя"), st.integers(1, 999), st.just(mark_safe("<b>safe</b>")))


@pytest.mark.parametrize("language", ["en", "ru"])
@given(blanks=st.fixed_dictionaries(dict.fromkeys(["closed", "durak", "coins", "rating", "replay_url"], VALUES)))
def test_a_stencil_gives_what_rendering_the_template_would(language, blanks):
    with translation.override(language):
        filled = stencil("table/fragments/result.html", blanks, seated=True)
        assert filled == compact("table/fragments/result.html", seated=True, **blanks)


def test_zero_is_not_an_empty_blank():
    assert 'data-seat="0"' in stencil("table/seat.html", {"seat": 0})
