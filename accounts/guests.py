"""Playing without signing up."""

import secrets
from contextlib import suppress

from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import limits, names
from accounts.denial import Denied
from accounts.models import User
from accounts.registration import TAKEN, admitting, claiming_a_name


def ensure_user(request: HttpRequest, name: str = "") -> User:
    """Whoever is logged in, or else a new guest, who is logged in from now on."""
    if request.user.is_authenticated:
        return request.user
    if request.method != "POST":
        raise RuntimeError("Only a POST may create a guest.")
    admitting.send(User, guest=True)
    limits.spend("guests", request)
    guest = create_guest(name)
    login(request, guest)
    return guest


def create_guest(name: str = "") -> User:
    """A name that is taken gets a number after it: a friend should not have to think of another to sit down."""
    with claiming_a_name():
        if name.strip():
            stem = names.acceptable(name)
            candidates = [stem, *(_numbered(stem, digits) for digits in (2, 2, 3, 4, 6, 9))]
        else:
            candidates = [_numbered(_("Guest"), digits) for digits in (4, 4, 5, 6, 7, 9)]
        for candidate in candidates:
            with suppress(IntegrityError), transaction.atomic():
                return User.objects.create(username=candidate, is_guest=True, password=make_password(None))
    raise Denied(str(TAKEN))


def _numbered(stem: str, digits: int) -> str:
    lowest = 10 ** (digits - 1)
    return f"{stem[: names.LONGEST - digits - 1].rstrip()} {lowest + secrets.randbelow(9 * lowest)}"
