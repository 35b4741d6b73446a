"""Small templates, rendered once for each language and context."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language


def partial(template: str, /, **context: Hashable) -> SafeString:
    return _remembered(get_language(), template, **context)


def compact(template: str, /, **context: Hashable) -> SafeString:
    """Not remembered, for what never comes up twice. The template's indentation would travel with every push."""
    return mark_safe("".join(line.strip() for line in render_to_string(template, context).splitlines()))


@lru_cache(maxsize=8192, typed=True)
def _remembered(_language: str, template: str, /, **context: Hashable) -> SafeString:
    return compact(template, **context)
