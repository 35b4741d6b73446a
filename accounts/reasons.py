from django.utils.translation import gettext as _

from accounts.denial import Denied

LONGEST_REASON = 500


def given_reason(typed: str) -> str:
    """The reason for a sanction or a correction, on one line."""
    reason = " ".join(typed.replace("\0", " ").split())
    if not 0 < len(reason) <= LONGEST_REASON:
        raise Denied(_("Give a reason, in at most %(longest)d characters.") % {"longest": LONGEST_REASON})
    return reason
