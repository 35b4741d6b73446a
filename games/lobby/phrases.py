"""Quick phrases: one tap to say, and read by each player in their own language."""

from django.utils.translation import gettext_noop

PHRASES = {
    "hello": gettext_noop("Hello!"),
    "luck": gettext_noop("Good luck!"),
    "nice": gettext_noop("Nice move!"),
    "oops": gettext_noop("Oops!"),
    "thanks": gettext_noop("Good game!"),
    "again": gettext_noop("One more?"),
}
