"""Reading a link's query string."""

from django.http import HttpRequest


def number_in(request: HttpRequest, name: str) -> int | None:
    """A mangled link still opens the page, as if the number were not there."""
    text = request.GET.get(name, "").strip()
    return int(text) if text.isdecimal() and len(text) < 19 else None
