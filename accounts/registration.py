"""Making an account, and changing its name."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import names
from accounts.coins import ledger
from accounts.denial import Denied
from accounts.models import User

# Sent with `guest` before anyone new is let in. A receiver refuses by raising Denied.
admitting = Signal()
TAKEN = gettext_lazy("This name, or one that looks like it, is taken.")


def free_name(typed: str, owner: User | None = None) -> str:
    """The name as it will be shown. Raises ValidationError if it is unacceptable or someone else's."""
    name = names.acceptable(typed)
    holder = User.objects.named(name).first()
    if holder and holder != owner:
        raise ValidationError(TAKEN)
    return name


@contextmanager
def claiming_a_name() -> Iterator[None]:
    """A transaction in which a bad name, or one taken a moment ago, is a refusal."""
    try:
        with transaction.atomic():
            yield
    except ValidationError as error:
        raise Denied(error.messages[0]) from error
    except IntegrityError as error:
        raise Denied(str(TAKEN)) from error


def register(name: str, password: str | None, *, email: str = "", guest: User | None = None) -> User:
    """A new account with its starting coins. A guest becomes that account, and so keeps their games."""
    secured = User()
    secured.set_password(password)  # slow on purpose, so done before taking any lock
    with claiming_a_name():
        user = (
            User.objects.select_for_update(no_key=True).filter(pk=guest.pk, is_guest=True).first() if guest else User()
        )
        if user is None:
            raise Denied(_("You have already signed up. Please log in."))
        user.username = free_name(name, guest)
        user.password, user.email, user.is_guest, user.date_joined = secured.password, email, False, timezone.now()
        user.save()
        ledger.open_wallet(user)
    return user


def rename(user: User, name: str) -> None:
    with claiming_a_name():
        user.username = free_name(name, user)
        user.save(update_fields=["username"])
