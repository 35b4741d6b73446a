"""With PostgreSQL, the site has two web processes."""

import re
from html import unescape

import httpx
import pytest
from django.contrib.auth.hashers import make_password
from django.urls import reverse
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.live.hub import TICK_SECONDS
from games.live.sockets import Close
from games.lobby import seating
from games.moderation import measures
from tests.rig.moderation import moderator
from tests.rig.seat_socket import PATIENCE, SeatSocket
from tests.rig.tables import person, session_cookie, start_game

PASSWORD = "an old long phrase"
TOKEN = "t" * 32


def post(site, cookie, name, **fields):
    cookies = {"sessionid": cookie, "csrftoken": TOKEN}
    answer = httpx.post(
        site.url + reverse(name), data=fields | {"csrfmiddlewaretoken": TOKEN}, cookies=cookies, trust_env=False
    )
    assert answer.status_code == 302


def ban(site, user, cookie):
    measures.sanction(moderator(), user, "ban", "Abuse")


def log_out(site, user, cookie):
    post(site, cookie, "account_logout")


def change_password_elsewhere(site, user, cookie):
    new = "a new long phrase"
    post(site, session_cookie(user), "account_change_password", oldpassword=PASSWORD, password1=new, password2=new)


@pytest.mark.parametrize("end_session", [ban, log_out, change_password_elsewhere])
def test_an_ended_session_loses_its_sockets_in_every_process(site, join, end_session):
    anna, boris = person(), person()
    if end_session is change_password_elsewhere:
        boris.password = make_password(PASSWORD, hasher="pbkdf2_sha256")  # the server knows no quick hasher
        boris.save()
    room, cookie = start_game([anna, boris, person()], clock=60).room, session_cookie(boris)
    bystander = join(room, anna)
    sockets = [SeatSocket(url, room, cookie) for url in site.urls]
    assert all(socket.hand for socket in sockets)

    end_session(site, boris, cookie)

    for socket in sockets:
        with pytest.raises(ConnectionClosed) as closed:
            socket.wait_for(lambda _: False)
        assert closed.value.rcvd.code == Close.RELOAD
    assert SeatSocket(site.url, room, cookie).hand == []
    bystander.send("nonsense")
    assert bystander.next_refusal()


def test_a_page_that_was_offline_during_the_ban_is_reloaded_when_it_reconnects(site):
    boris = person()
    room, cookie = seating.open_room(boris, private=True), session_cookie(boris)
    page = httpx.get(site.url + room.get_absolute_url(), cookies={"sessionid": cookie}, trust_env=False).text
    address = site.url.replace("http", "ws", 1) + unescape(re.search(r'ws-connect="(.*?)"', page)[1])

    def reconnect():
        with connect(
            address, origin=site.url, additional_headers={"Cookie": f"sessionid={cookie}"}, proxy=None
        ) as socket:
            return socket.recv(PATIENCE)

    assert reconnect()
    ban(site, boris, cookie)
    with pytest.raises(ConnectionClosed) as closed:
        reconnect()
    assert closed.value.rcvd.code == Close.RELOAD


def test_sessions_are_checked_often_enough_to_keep_the_promise_of_three_seconds():
    assert TICK_SECONDS < 3
