import re
import socket

import pytest
from django.test import Client

from accounts.passwords import reset_link
from tests.rig.visitors import told, who

NEW = {"password1": "ace of hearts", "password2": "ace of hearts"}


def link_in(letter):
    return re.search(r"http://\S+", letter.body)[0]


def test_without_mail_nothing_asks_for_an_address_or_offers_a_reset(client, ivan, log_in):
    pages = [client.get("/accounts/signup/"), client.get("/accounts/login/"), log_in(password="wrong")]
    log_in()
    pages += [client.get("/preferences/"), client.get("/accounts/password/change/")]
    pages += [client.post(f"/accounts/{form}/", {}) for form in ("password/change", "reauthenticate")]
    assert not any(re.search("email|password/reset", page.text, re.IGNORECASE) for page in pages)
    assert client.get("/accounts/password/reset/").status_code == client.get("/accounts/email/").status_code == 404


def test_with_mail_an_address_is_still_optional(client, mail, sign_up):
    assert "/accounts/password/reset/" in client.get("/accounts/login/").text
    sign_up()
    assert (who(client).username, mail) == ("Anna", [])


def test_a_mailed_link_resets_the_password_once(client, mail, sign_up):
    sign_up("Анна", email="Anna@Example.org")
    anna, phone = who(client), Client()
    phone.post("/accounts/password/reset/", {"email": " anna@example.ORG "})
    assert (mail[-1].to, mail[-1].subject) == (["anna@example.org"], "Durak: Reset your password")
    assert "Анна" in mail[-1].body
    phone.post(phone.get(link_in(mail[-1])).url, NEW)
    assert (who(phone), who(client)) == (anna, None)
    assert who(phone).check_password("ace of hearts")
    assert "has been used" in client.get(link_in(mail[-1])).text


def test_an_unknown_address_gets_the_same_page_and_no_letter(db, client, mail):
    assert "Check your email" in client.post("/accounts/password/reset/", {"email": "a@example.org"}, follow=True).text
    assert mail == []


def test_an_address_is_changed_with_the_password_then_confirmed_then_removed(client, mail, sign_up, password):
    sign_up(email="typo@example.org")
    asked = client.post("/accounts/email/", {"email": "anna@example.org", "action_add": ""})
    assert (asked.url.split("?")[0], len(mail)) == ("/accounts/reauthenticate/", 1)
    client.post(asked.url, {"password": password})
    Client().post("/accounts/password/reset/", {"email": "typo@example.org"})
    assert [letter.to for letter in mail] == [["typo@example.org"], ["anna@example.org"]]
    assert "This is my address" in client.get(link_in(mail[1])).text
    client.post(link_in(mail[1]))
    assert who(client).email == "anna@example.org"
    assert "Confirmed" in client.get("/accounts/email/").text
    client.post("/accounts/email/", {"email": "anna@example.org", "action_remove": ""})
    assert (who(client).email, who(client).emailaddress_set.count()) == ("", 0)


def test_a_mail_server_that_is_down_does_not_stop_a_sign_up(settings, client, mail, sign_up):
    with socket.socket() as dead_server:
        dead_server.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = dead_server.getsockname()
        answer = sign_up(email="anna@example.org")
    assert who(client).username == "Anna"
    assert "We could not send the email. Please try again later." in told(answer)


def test_an_operators_link_works_without_mail(rf, client, ivan):
    client.post(client.get(reset_link(rf.get("/"), ivan)).url, NEW)
    assert who(client).check_password("ace of hearts")


@pytest.mark.parametrize("key", ["1-forged", "zzzzzzzzzzzzz-x", "1-set-password"])
def test_a_forged_link_changes_nothing(client, ivan, key):
    assert "has expired" in client.post(f"/accounts/password/reset/key/{key}/", NEW).text
