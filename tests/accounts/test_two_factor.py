import time

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.test import Client

from accounts.passwords import reset_link
from tests.rig.visitors import who


def code_for(key):
    return format_hotp_value(hotp_value(key, int(time.time()) // 30))


@pytest.fixture
def key(client, ivan, log_in, password):
    """Ivan is staff and has turned two-factor login on."""
    ivan.is_staff = True
    ivan.save()
    log_in()
    client.post("/accounts/reauthenticate/", {"password": password})
    page = client.get("/accounts/2fa/on/")
    assert 'src="data:image/svg+xml' in page.text
    key = page.context["form"].secret
    assert client.post("/accounts/2fa/on/", {"code": code_for(key)}).url == "/accounts/2fa/codes/"
    return key


def test_staff_who_turn_it_on_need_a_code_as_well(key, ivan, log_in):
    phone = Client()
    asked = log_in(client=phone)
    phone.post(asked.url, {"code": "12345"})
    assert who(phone) is None
    phone.post(asked.url, {"code": code_for(key)})
    assert who(phone) == ivan


def test_a_recovery_code_works_once(key, client, ivan, log_in):
    code = client.get("/accounts/2fa/codes/").context["unused_codes"][0]
    phones = [Client(), Client()]
    for phone in phones:
        phone.post(log_in(client=phone).url, {"code": code})
    assert [who(phone) for phone in phones] == [ivan, None]


def test_a_reset_link_does_not_get_round_it(key, rf, ivan):
    ivan.refresh_from_db()
    phone, new = Client(), {"password1": "ace of hearts", "password2": "ace of hearts"}
    assert phone.post(phone.get(reset_link(rf.get("/"), ivan)).url, new).url == "/accounts/2fa/authenticate/"
    assert who(phone) is None


def test_it_can_be_turned_off_even_by_former_staff(key, client, ivan, log_in):
    ivan.is_staff = False
    ivan.save()
    assert "Turn off" in client.get("/accounts/2fa/").text
    client.post("/accounts/2fa/off/")
    phone = Client()
    log_in(client=phone)
    assert who(phone) == ivan


def test_players_are_not_offered_it(client, ivan, log_in):
    log_in()
    assert "/2fa/" not in client.get("/preferences/").text
    assert client.get("/accounts/2fa/on/").status_code == 403
