from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.table.shell import card_words

register = template.Library()


@register.simple_tag
def cards(written: str) -> SafeString:
    """Draws "7H/9H 9C ?": a seven covered by a nine, another nine, and a card face down."""
    words = card_words()

    def card(code: str) -> SafeString:
        if code == "?":
            return SafeString('<span class="card"></span>')
        name = words["card"].format(rank=words["ranks"][code[:-1]], suit=words["suits"][code[-1]])
        return format_html('<span class="card" data-card="{}" role="img" aria-label="{}"></span>', code, name)

    piles = [(SafeString("".join(map(card, pile.split("/")))),) for pile in written.split()]
    return format_html('<span class="cards">{}</span>', format_html_join("", '<span class="pair">{}</span>', piles))
