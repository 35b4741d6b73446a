import socket
from contextlib import closing
from datetime import timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from games.live.models import Pulse
from tests.rig.processes import eventually
from tests.rig.tables import person, start_game


def test_a_socket_that_closes_with_pushes_on_their_way_troubles_nobody(site, join):
    people = [person(), person()]
    game = start_game(people, hands="7H KC | 7S 9H")
    anna = join(game.room, people[0])
    address = urlsplit(site.url)
    wire = ClientProtocol(parse_uri(f"ws://{address.netloc}/ws/room/{game.room.code}/"), origin=site.url)
    with closing(socket.create_connection((address.hostname, address.port), timeout=30)) as raw:
        wire.send_request(wire.connect())
        raw.sendall(b"".join(wire.data_to_send()))
        while len(wire.events) < 2:  # the handshake's answer, and the table
            wire.receive_data(raw.recv(65536))
        # In one packet, so that the close has begun by the time that the server refuses the message.
        wire.send_text(b"nonsense")
        wire.send_close()
        raw.sendall(b"".join(wire.data_to_send()))
        while raw.recv(65536):
            pass
    anna.play("attack 7H")
    # Daphne reports a failed socket within a second, and sweeps come once a second.
    swept = Pulse.objects.filter(name=Pulse.Name.SWEEP, at__gt=timezone.now() + timedelta(seconds=1))
    eventually(swept.exists)
    assert "Traceback" not in site.output
