import re
import socket
from pathlib import Path

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client

from accounts import limits, rates
from accounts.denial import Denied, TooOften
from games.live.crowding import SOCKETS_A_PLAYER, SOCKETS_AN_ADDRESS
from tests.rig.racing import attempt
from tests.rig.tables import person
from tests.rig.visitors import become_guest, who

pytestmark = pytest.mark.django_db


def allowed(action, spender, tries=200):
    return sum(not isinstance(attempt(lambda: limits.spend(action, spender)), Denied) for _ in range(tries))


@pytest.fixture
def visitor(rf):
    def request_from(address, **headers):
        request = rf.post("/", REMOTE_ADDR=address, headers=headers)
        request.user = AnonymousUser()
        return request

    return request_from


@pytest.mark.parametrize(("action", "amount"), [("rooms", 10), ("reports", 10), ("hints", 30), ("reviews", 20)])
def test_each_player_has_an_allowance_of_their_own(action, amount):
    assert [allowed(action, person(), amount + 2) for _ in range(2)] == [amount, amount]


def test_a_refusal_says_how_long_to_wait(ivan):
    allowed("reports", ivan, 10)
    with pytest.raises(TooOften, match="Try again in 60 minutes"):
        limits.spend("reports", ivan)


def test_one_factor_multiplies_every_limit(settings, ivan):
    settings.RATE_LIMIT_FACTOR = 3
    assert allowed("reports", ivan, 40) == 30
    assert rates.for_allauth(3)["login_failed"] == "90/60s/ip,30/300s/key"


def test_a_forwarded_address_counts_only_as_far_as_proxies_are_trusted(settings, visitor):
    assert allowed("guests", visitor("192.0.2.1", x_forwarded_for="198.51.100.1"), 25) == 20
    assert allowed("guests", visitor("192.0.2.1", x_forwarded_for="198.51.100.2"), 1) == 0
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert allowed("guests", visitor("192.0.2.1", x_forwarded_for="203.0.113.1, 198.51.100.2"), 25) == 20
    assert allowed("guests", visitor("192.0.2.1", x_forwarded_for="203.0.113.2, 198.51.100.2"), 1) == 0


def test_an_ipv6_network_is_one_address(visitor):
    assert sum(allowed("guests", visitor(f"2001:db8::{n}"), 1) for n in range(1, 25)) == 20


def test_six_friends_behind_one_router_all_get_in_despite_slips(sign_up, log_in):
    for name in ("Anna", "Boris", "Clara", "Dima", "Elena", "Fedor"):
        client = Client()
        assert become_guest(client)
        sign_up(name, "short", client=client)
        sign_up("admin", client=client)
        sign_up(name, client=client)
        client.post("/accounts/logout/")
        for slip in ("one", "two", "three"):
            log_in(name, slip, client=client)
        log_in(name, client=client)
        assert who(client).username == name


def test_guessing_a_password_is_stopped_across_spellings_and_addresses(client, ivan, log_in):
    for n in range(10):
        assert "do not match" in log_in("и" + "_" * n + "ван", "guess", REMOTE_ADDR=f"192.0.2.{n}").text
    assert "Too many wrong tries" in log_in().text
    assert who(client) is None


def test_a_flood_of_sign_ups_is_refused(settings, sign_up):
    settings.ACCOUNT_RATE_LIMITS = rates.for_allauth(0.1)
    assert [sign_up(f"Anna{'x' * n}", client=Client()).status_code for n in range(4)] == [302, 302, 302, 429]


@pytest.mark.parametrize("hangs", [False, True], ids=["refusing", "hanging"])
def test_without_redis_login_works_and_limits_still_hold(settings, client, ivan, log_in, hangs):
    with socket.socket() as dead_redis:
        dead_redis.bind(("127.0.0.1", 0))
        if hangs:
            dead_redis.listen()
        settings.REDIS_URL = f"redis://127.0.0.1:{dead_redis.getsockname()[1]}"
        settings.CACHES = {"default": {"BACKEND": "accounts.standby.StandbyCache", "LOCATION": settings.REDIS_URL}}
        log_in()
        assert who(client) == ivan
        assert allowed("reports", ivan, 12) == 10


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs/accounts.md").read_text()
    spans = {10: "10 seconds", 60: "a minute", 180: "3 minutes", 300: "5 minutes", 3600: "an hour"}
    for action, its_rates in (rates.RATES | rates.ALLAUTH_RATES).items():
        row = re.search(rf"^\| `{action}` .*", manual, re.MULTILINE)[0]
        assert all(f" {rate.amount} in {spans[rate.seconds]}" in row for rate in its_rates), row
    assert f"| Open at once | {SOCKETS_A_PLAYER} | {SOCKETS_AN_ADDRESS} of visitors" in manual
