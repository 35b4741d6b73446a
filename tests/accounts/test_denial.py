import logging

import pytest
from django.core.handlers.asgi import ASGIHandler

from tests.rig.visitors import told

REFUSED, SENTENCE = "/wallet/top-up/", "A top-up is for when you have under 200, counting coins at tables."


def test_htmx_gets_a_refusal_as_plain_text(client, ivan):
    client.force_login(ivan)
    answer = client.post(REFUSED, headers={"HX-Request": "true"})
    assert (answer.status_code, answer["Content-Type"], answer.text) == (403, "text/plain; charset=utf-8", SENTENCE)


@pytest.mark.parametrize(
    ("came_from", "sent_to"),
    [
        ("http://testserver/wallet/?before=9", "http://testserver/wallet/?before=9"),
        ("", "/"),
        ("https://elsewhere.test/", "/"),
        ("//elsewhere.test/", "/"),
        ("javascript:alert(1)", "/"),
    ],
)
def test_a_form_gets_a_message_on_the_page_it_came_from_if_that_is_ours(client, ivan, came_from, sent_to):
    client.force_login(ivan)
    answer = client.post(REFUSED, headers={"Referer": came_from})
    assert (answer.url, told(answer)) == (sent_to, [SENTENCE])


def test_none_of_our_middleware_has_to_be_adapted_to_asgi(settings, caplog):
    settings.DEBUG = True  # or Django does not log what it adapts
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if name.startswith("accounts.")]
    with caplog.at_level(logging.DEBUG, "django.request"):
        ASGIHandler()
    assert len(settings.MIDDLEWARE) == 2
    assert "adapted" not in caplog.text
