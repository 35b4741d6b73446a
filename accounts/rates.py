"""Every limit on how often something may be done. The settings read this, so it imports nothing of Django."""

from typing import Literal, NamedTuple

MINUTE, HOUR, DAY = 60, 3600, 86400


class Rate(NamedTuple):
    amount: int
    seconds: int
    per: Literal["ip", "user", "key"]  # a key is the name or email address being tried

    def times(self, factor: float) -> int:
        return max(1, int(self.amount * factor))


RATES = {
    "guests": [Rate(20, MINUTE, "ip"), Rate(120, HOUR, "ip")],
    "rooms": [Rate(10, MINUTE, "user"), Rate(120, HOUR, "user")],
    "chat": [Rate(5, 10, "user"), Rate(20, MINUTE, "user")],
    "reports": [Rate(10, HOUR, "user"), Rate(60, HOUR, "ip")],
    "hints": [Rate(30, MINUTE, "user")],
    "reviews": [Rate(20, HOUR, "user"), Rate(120, HOUR, "ip")],
    "replays": [Rate(60, MINUTE, "user"), Rate(240, MINUTE, "ip")],
    "exports": [Rate(5, HOUR, "user")],
}

# allauth counts these itself, under its own names.
ALLAUTH_RATES = {
    "signup": [Rate(30, MINUTE, "ip"), Rate(120, HOUR, "ip")],
    "login": [Rate(60, MINUTE, "ip")],
    "login_failed": [Rate(30, MINUTE, "ip"), Rate(10, 5 * MINUTE, "key")],
    "reauthenticate": [Rate(10, MINUTE, "user")],
    "change_password": [Rate(5, MINUTE, "user")],
    "manage_email": [Rate(10, HOUR, "user")],
    "confirm_email": [Rate(1, 3 * MINUTE, "key")],
    "reset_password": [Rate(20, HOUR, "ip"), Rate(3, HOUR, "key")],
    "reset_password_from_key": [Rate(20, MINUTE, "ip")],
}


def for_allauth(factor: float) -> dict[str, str]:
    return {
        action: ",".join(f"{rate.times(factor)}/{rate.seconds}s/{rate.per}" for rate in rates)
        for action, rates in ALLAUTH_RATES.items()
    }
