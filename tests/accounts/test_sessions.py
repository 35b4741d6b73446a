from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import sanctions
from accounts.models import Session, User
from accounts.sessions import SessionStore, signed_in
from tests.rig.tables import person, session_cookie

pytestmark = pytest.mark.django_db

ENDINGS = {
    "logout": lambda client, user: client.post("/accounts/logout/"),
    "expiry": lambda client, user: user.sessions.update(expire_date=timezone.now()),
    "a password set in the database": lambda client, user: User.objects.filter(pk=user.pk).update(password="new"),
    "disabling": lambda client, user: User.objects.filter(pk=user.pk).update(is_active=False),
    "a ban": lambda client, user: sanctions.impose(user, "ban", "Abuse"),
    "deletion": lambda client, user: user.delete(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_session_stops_being_signed_in(client, ivan, log_in, ending):
    log_in()
    other = person()
    key, others_key = client.session.session_key, session_cookie(other)
    assert signed_in([key, others_key]) == {key: ivan.pk, others_key: other.pk}
    ENDINGS[ending](client, ivan)
    assert signed_in([key, others_key]) == {others_key: other.pk}


def test_only_the_session_that_changed_the_password_stays(client, ivan, log_in, password):
    log_in()
    keys = [client.session.session_key, session_cookie(ivan)]
    change = {"oldpassword": password, "password1": "ace of hearts", "password2": "ace of hearts"}
    client.post("/accounts/password/change/", change)
    assert signed_in([*keys, client.session.session_key]) == {client.session.session_key: ivan.pk}


def test_a_mute_or_a_ban_that_is_over_leaves_the_session(ivan):
    sanctions.impose(ivan, "mute", "Spam")
    sanctions.impose(ivan, "ban", "Abuse", until=timezone.now() - timedelta(seconds=1))
    sanctions.lift(sanctions.impose(ivan, "ban", "A mistake"))
    key = session_cookie(ivan)
    assert signed_in([key]) == {key: ivan.pk}


def test_anonymous_unknown_and_malformed_keys_are_nobody():
    anonymous = SessionStore()
    anonymous.create()
    assert signed_in([anonymous.session_key, "unknown", "", "a\0b", "'" * 5000]) == {}


@pytest.mark.parametrize("cookie", [r'"abcdefgh\000"', "x" * 4000])
def test_a_malformed_cookie_is_a_visitor(cookie):
    assert Client().get("/conduct/", HTTP_COOKIE=f"sessionid={cookie}").status_code == 200


def test_four_thousand_sessions_take_one_query(ivan, django_assert_num_queries):
    login = {"user": ivan, "auth_hash": ivan.get_session_auth_hash(), "expire_date": timezone.now() + timedelta(1)}
    sessions = Session.objects.bulk_create(Session(session_key=f"{n:032}", **login) for n in range(4000))
    with django_assert_num_queries(1):
        assert len(signed_in(session.session_key for session in sessions)) == 4000
