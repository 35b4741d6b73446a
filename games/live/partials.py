"""Small templates, rendered once for each language and context."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

_CUT = "\0"


def partial(template: str, /, **context: Hashable) -> SafeString:
    return _remembered(get_language(), template, **context)


def stencil(template: str, blanks: Mapping[str, Any], /, **context: Hashable) -> SafeString:
    """Rendered once for `context`, and then filled in with `blanks`, such as names and addresses, escaped as usual.

    The template may print a blank, or test whether it is empty, and do nothing else with it.
    """
    pieces = list(_cut_out(get_language(), template, tuple(name for name in blanks if blanks[name] != ""), **context))
    pieces[1::2] = [conditional_escape(blanks[name]) for name in pieces[1::2]]
    return mark_safe("".join(pieces))


def compact(template: str, /, **context: Hashable) -> SafeString:
    """Not remembered. The template's indentation would travel with every push."""
    return mark_safe("".join(line.strip() for line in render_to_string(template, context).splitlines()))


@lru_cache(maxsize=8192, typed=True)
def _remembered(_language: str, template: str, /, **context: Hashable) -> SafeString:
    return compact(template, **context)


@lru_cache(maxsize=1024, typed=True)
def _cut_out(_language: str, template: str, blanks: tuple[str, ...], /, **context: Hashable) -> tuple[str, ...]:
    """Text and the names of blanks, in turn."""
    return tuple(compact(template, **context, **{name: f"{_CUT}{name}{_CUT}" for name in blanks}).split(_CUT))
