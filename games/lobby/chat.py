"""Saying something at a table."""

import unicodedata
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits, sanctions
from accounts.denial import Denied
from accounts.models import User
from games.lobby.models import LINE_LENGTH, ChatLine, Room
from games.lobby.phrases import PHRASES
from games.lobby.rooms import changing

REPEAT_AFTER = timedelta(minutes=1)
JOINER = "\u200d"  # holds an emoji of several parts together


def say(room: Room, user: User, text: str) -> ChatLine:
    # Checked before tidying too, so that a huge line costs nothing.
    if len(text) > 4 * LINE_LENGTH or len(text := tidy(text)) > LINE_LENGTH:
        raise Denied(_("That is too long: a line holds %(most)d characters.") % {"most": LINE_LENGTH})
    if not text.strip(f"{JOINER} "):
        raise Denied(_("Write something first."))
    return _add(room, user, text, phrase="")


def say_phrase(room: Room, user: User, phrase: str) -> ChatLine:
    if phrase not in PHRASES:
        raise Denied(_("There is no such phrase."))
    return _add(room, user, PHRASES[phrase], phrase=phrase)


def tidy(text: str) -> str:
    """One line, without control characters or those that reverse the text around them."""
    kept = (
        letter
        for letter in text
        if letter.isspace() or letter == JOINER or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def _add(room: Room, user: User, text: str, *, phrase: str) -> ChatLine:
    limits.spend("chat", user)
    sanctions.forbid(user, sanctions.Kind.MUTE)
    with changing(room.pk) as party:
        if not party.find(user):
            raise Denied(_("Only the players can write here."))
        recent = room.lines.filter(author=user, said_at__gt=timezone.now() - REPEAT_AFTER)
        if _gist(text) in map(_gist, recent.values_list("text", flat=True)):
            raise Denied(_("You have just said that."))
        return room.lines.create(author=user, text=text, phrase=phrase)


def _gist(text: str) -> str:
    """The same for lines that differ only in case, spacing or punctuation."""
    return "".join(filter(str.isalnum, text.casefold())) or text
