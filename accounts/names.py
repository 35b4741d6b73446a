"""What a player may be called, and when two names are the same name."""

import re
import unicodedata

import disarm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST, LONGEST = 2, 20
SEPARATORS = " _-."


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def skeleton(name: str) -> str:
    """The same for names that differ only in case, separators or look-alike characters."""
    # disarm reads a capital I as l but not a small i, so one case must be chosen first.
    capitals = tidy(name).casefold().upper().replace("Ё", "Е")
    key = disarm.skeleton_key(capitals, digit_policy="tr39")
    return "".join(letter for letter in key if letter not in SEPARATORS).replace("i", "l").replace("rn", "m")


def skeletons(words: str) -> frozenset[str]:
    return frozenset(skeleton(word) for word in words.split())


RESERVED_ANYWHERE = skeletons("admin moderator официальн админ модератор поддержка")
INNOCENT = skeletons("badminton бадминтон")
RESERVED_WORDS = skeletons(
    "mod mods staff support official system sysop operator модер система оператор "
    "bot novicebot regularbot masterbot durakbot mentor бот ментор наставник "
    "guest deleted former гость удалён бывший"
)
RESERVED_NAMES = skeletons("durak дурак you вы novice regular master новичок любитель мастер")


def validate_spelling(name: str) -> None:
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(
            _("A name has %(shortest)d to %(longest)d characters.") % {"shortest": SHORTEST, "longest": LONGEST}
        )
    plain = all(letter.isalnum() or letter in SEPARATORS or unicodedata.category(letter)[0] == "M" for letter in name)
    visible = all(letter in SEPARATORS or disarm.skeleton_key(letter) for letter in name)
    if not (plain and visible and name[0].isalnum()) or disarm.is_zalgo(name):
        raise ValidationError(_("Begin with a letter or digit, and use only those, spaces, dots, - and _."))
    if any(disarm.is_mixed_script(word) for word in re.split(r"[ _.-]", name)):
        raise ValidationError(_("Do not mix alphabets within a word."))


def is_reserved(name: str) -> bool:
    """Whether it could pass for staff, a bot or one of the site's own labels."""
    key = skeleton(name)
    suspect = key
    for word in INNOCENT:
        suspect = suspect.replace(word, " ")
    spaced = "".join(f" {b}" if a.islower() and b.isupper() else b for a, b in zip(f" {name}", name, strict=False))
    words = {name, *re.split(r"[ _.-]", name), *re.split(r"[ _.-]", spaced), *re.split(r"[\d _.-]", spaced)}
    return (
        key in RESERVED_NAMES
        or any(stem in suspect for stem in RESERVED_ANYWHERE)
        or any(skeleton(word) in RESERVED_WORDS for word in words)
    )


def acceptable(typed: str) -> str:
    """The name as it will be shown. Raises ValidationError if no player may have it."""
    name = tidy(typed)
    validate_spelling(name)
    if is_reserved(name):
        raise ValidationError(_("This name looks like staff or a bot. Please choose another."))
    return name
