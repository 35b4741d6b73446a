from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import sanctions
from accounts.denial import Denied
from accounts.models import User
from tests.rig.tables import person
from tests.rig.visitors import who

FAR_OFF = datetime(2100, 3, 8, 14, 30, tzinfo=UTC)


def test_a_refusal_says_what_why_and_until_when(ivan):
    sanctions.impose(ivan, "mute", "Spam", until=timezone.now() + timedelta(hours=1))
    sanctions.impose(ivan, "mute", " Insults\r\nin chat ", until=FAR_OFF)
    longest = r"^You may not write in chat\. Reason: Insults in chat\. Until 8 March 2100, 14:30 UTC \(.+ left\)\.$"
    with pytest.raises(Denied, match=longest):
        sanctions.forbid(ivan, "mute")


def test_a_sanction_forbids_only_its_own_thing_and_a_ban_everything(ivan):
    sanctions.impose(ivan, "mute", "Spam")
    sanctions.forbid(ivan, "no-stakes", "cool-down")
    sanctions.impose(ivan, "ban", "Threats")
    with pytest.raises(Denied, match=r"banned\. Reason: Threats\. This has no end date"):
        sanctions.forbid(ivan, "no-stakes")


def test_a_sanction_ends_when_it_runs_out_or_is_lifted(ivan):
    sanctions.impose(ivan, "mute", "Spam", until=timezone.now())
    lifted = sanctions.impose(ivan, "mute", "Spam")
    assert [sanctions.lift(lifted), sanctions.lift(lifted)] == [True, False]
    assert not sanctions.in_force(ivan).exists()


@pytest.mark.parametrize("reason", ["", " \r\n", "\0", "x" * 501], ids=["empty", "blank", "nul", "long"])
def test_a_sanction_needs_a_reason_that_fits(ivan, reason):
    with pytest.raises(Denied, match="reason"):
        sanctions.impose(ivan, "warn", reason)


def test_a_warning_is_on_every_page_until_its_owner_acknowledges_it(client, ivan):
    warning = sanctions.impose(ivan, "warn", "<b>Stalling</b>")
    shown = "A moderator has warned you. Reason: &lt;b&gt;Stalling&lt;/b&gt;."
    acknowledge = reverse("accounts:acknowledge", args=[warning.pk])
    client.force_login(person())
    client.post(acknowledge)
    client.force_login(ivan)
    assert all(shown in client.get(path).text for path in ("/conduct/", "/wallet/"))
    client.post(acknowledge)
    assert shown not in client.get("/conduct/").text


def test_an_acknowledged_mute_still_holds_and_is_listed_in_the_preferences(client, ivan):
    mute = sanctions.impose(ivan, "mute", "Spam")
    client.force_login(ivan)
    client.post(reverse("accounts:acknowledge", args=[mute.pk]))
    assert "Reason: Spam." in client.get("/preferences/").text
    with pytest.raises(Denied):
        sanctions.forbid(ivan, "mute")


def test_a_banned_player_is_told_at_login_and_on_every_page(client, ivan, log_in):
    sanctions.impose(ivan, "ban", "Collusion", until=FAR_OFF)
    answers = [
        log_in(follow=True),
        *(client.get(path) for path in ("/wallet/", "/admin/", "/no-such-page/")),
        client.post("/preferences/", {"language": "en"}, headers={"HX-Request": "true"}),
    ]
    sentence = "Your account is banned. Reason: Collusion. Until 8 March 2100, 14:30 UTC"
    assert [(answer.status_code, sentence in answer.text) for answer in answers] == [(403, True)] * 5
    assert who(client).sound
    assert sentence in client.get("/conduct/").text


def test_a_banned_player_can_export_log_out_and_delete(client, ivan, log_in, password):
    sanctions.impose(ivan, "ban", "Collusion")
    log_in()
    assert client.post("/accounts/export/").json()["sanctions"][0]["reason"] == "Collusion"
    client.post("/accounts/logout/")
    assert who(client) is None
    log_in()
    client.post("/accounts/delete/", {"password": password})
    assert not User.objects.exists()
