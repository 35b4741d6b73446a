"""The session engine, and which sessions may keep their sockets."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.db.models import F
from django.utils import timezone

from accounts.lookups import Among
from accounts.models import Session, User, is_banned

KEY_LENGTH = 32


def _well_formed(key: str | None) -> bool:
    """A cookie can carry a NUL, and PostgreSQL would fail the whole query for it."""
    return key is not None and len(key) == KEY_LENGTH and key.isascii() and key.isalnum()


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(session_key if _well_formed(session_key) else None)

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> Session:
        return _with_login(super().create_model_instance(data), data)

    async def acreate_model_instance(self, data: dict[str, Any]) -> Session:
        return _with_login(await super().acreate_model_instance(data), data)


def _with_login(session: Any, data: dict[str, Any]) -> Session:
    session.user_id, session.auth_hash = data.get(SESSION_KEY), data.get(HASH_SESSION_KEY, "")
    return session  # type: ignore[no-any-return]


@lru_cache(maxsize=16_384)
def _auth_hash(password: str) -> str:
    return User(password=password).get_session_auth_hash()


def signed_in(session_keys: Iterable[str]) -> dict[str, int]:
    """The user of each session that is unexpired, has the current password, and is neither banned nor disabled."""
    keys = [key for key in session_keys if _well_formed(key)]
    sessions = Session.objects.filter(
        Among(F("session_key"), keys), ~is_banned("user"), expire_date__gt=timezone.now(), user__is_active=True
    ).values_list("session_key", "user_id", "auth_hash", "user__password")
    return {key: user_id for key, user_id, auth_hash, password in sessions if auth_hash == _auth_hash(password)}
