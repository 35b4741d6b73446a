from django.utils.translation import gettext as _

from accounts.denial import Denied

LONGEST_REASON = 500


def given_reason(typed: str, longest: int = LONGEST_REASON) -> str:
    """The reason for a sanction, a correction or a line of the log, on one line."""
    reason = " ".join(typed.replace("\0", " ").split())
    if not 0 < len(reason) <= longest:
        raise Denied(_("Give a reason, in at most %(longest)d characters.") % {"longest": longest})
    return reason
