import httpx
import pytest
from websockets import ConnectionClosed

from accounts import sanctions
from games.live.sockets import Close
from tests.rig.tables import person, start_game

CSRF_TOKEN = "x" * 32


def test_a_logout_a_new_password_and_a_ban_each_close_the_sockets_they_concern(site, join):
    people = leaver, changer, offender, bystander = [person() for _ in range(4)]
    game = start_game(people, clock=60, hands="7H KC | 7S 9H | 8D 9D | 8C 9C", attacker=3)
    # Two each, which on PostgreSQL is one in each web process.
    sockets = [join(game.room, user) for user in (leaver, leaver, changer, changer, offender, offender)]
    untouched = join(game.room, bystander)

    for session in leaver.sessions.all():
        headers = {"Cookie": f"sessionid={session.pk}; csrftoken={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
        httpx.post(f"{site.url}/accounts/logout/", headers=headers, timeout=30, trust_env=False)
    changer.set_password("ace of hearts")
    changer.save()
    sanctions.impose(offender, "ban", "Threats")

    for socket in sockets:
        with pytest.raises(ConnectionClosed) as closed:
            socket.wait_for(lambda seat: False)
        assert closed.value.rcvd.code == Close.RELOAD
    untouched.play("attack 8C")
