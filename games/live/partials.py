"""Small templates, rendered once for each language and context."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language


def partial(template: str, /, **context: Hashable) -> SafeString:
    return _rendered(get_language(), template, **context)


@lru_cache(maxsize=20_000, typed=True)
def _rendered(_language: str, template: str, /, **context: Hashable) -> SafeString:
    # The template's indentation would otherwise travel with every push.
    return mark_safe("".join(line.strip() for line in render_to_string(template, context).splitlines()))
