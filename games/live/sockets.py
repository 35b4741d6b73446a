"""What every socket does: check who is calling and from where, limit them, and notice when they have gone."""

import json
import secrets
import time
from collections.abc import Collection, Hashable
from enum import IntEnum
from typing import Any, cast
from urllib.parse import parse_qsl, urlsplit

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import translation
from django.utils.translation import gettext_noop

from accounts.limits import address_of
from accounts.sessions import signed_in
from games.live.batches import Batches
from games.live.crowding import SOCKETS_A_PLAYER, SOCKETS_AN_ADDRESS, Crowd
from games.live.hub import hub
from games.live.partials import partial
from games.live.threads import in_thread
from games.ops import metrics

MAX_MESSAGE_BYTES = 4096
MESSAGES_A_SECOND = 20
BURST = 40
# Jittered, so that sockets which connected together do not beat together.
BEAT_SECONDS = (5, 8)
ANSWER_SECONDS = 12

MALFORMED = gettext_noop("That message could not be understood.")


class Close(IntEnum):
    RECONNECT = 4000
    RELOAD = 4001  # final: the page no longer describes this visitor or this room
    MAKE_WAY = 4002  # for a newer page of the same person; this one reconnects when it is next used


async def _identify(session_keys: Collection[str]) -> dict[str, int]:
    return await in_thread(signed_in, session_keys)


_identities: Batches[str, dict[str, int]] = Batches(_identify)
_crowd: Crowd["LiveSocket"] = Crowd()


class LiveSocket(AsyncWebsocketConsumer):
    """Subclasses fill in `opened`, `closed`, `heard` and `refuse`. A socket has no channel: the hub listens for all."""

    user_id: int | None = None
    session_key = ""
    language: str = settings.LANGUAGE_CODE
    _closing = False
    _holder: Hashable = None  # the user, or a visitor's address
    _beat: str | None = None  # the token that the page has yet to echo

    async def opened(self) -> None:
        """The socket is accepted, and `user_id` and `language` are known."""

    def closed(self) -> None:
        """Forget the socket. Called once or more, also if `opened` did not finish."""

    async def heard(self, message: dict[str, Any]) -> None:
        await self.refuse(MALFORMED)

    async def refuse(self, sentence: str) -> None:
        """Show a sentence that was marked with `gettext_noop`."""
        with translation.override(self.language):
            html = partial("live/connection.html#refusal", sentence=translation.gettext(sentence))
        await self.push(html)

    async def push(self, html: str) -> None:
        if not self._closing:
            try:  # noqa: SIM105 - suppress() would cost a microsecond a push
                await self._send({"type": "websocket.send", "text": html})
            except Disconnected:
                pass  # Daphne raises once a close has begun, and only later tells us; the others must get their push

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The stock loop makes a task and hops to a thread for every message.
        self.scope = scope
        self.base_send = self._send = send
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                if event["type"] == "websocket.connect":
                    await self.connect()
                elif not self._closing:
                    await self.receive(event.get("text"))
        finally:
            self._forget()

    async def connect(self) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in self.scope["headers"]}
        if not _is_own_page(headers.get("origin", ""), headers.get("host", "")):
            await self.close()
            return
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        asked = query.get("language", "")
        self.language = asked if asked in dict(settings.LANGUAGES) else self.language
        self._allowance, self._heard_at = float(BURST), time.monotonic()
        self._beat_at = self._heard_at
        await self.accept()
        hub.arriving.add(self)
        if hub.paused:
            await self.show_pause()
        try:
            if key := parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME):
                self.session_key, self.user_id = key, (await _identities.submit(key)).get(key)
            if "user" in query and query["user"] != str(self.user_id):  # banned or logged out while offline
                await self.dismiss()
                return
            await self.opened()
        except DatabaseError:
            await hub.set_paused(True)
            await self.dismiss(Close.RECONNECT)
        if not self._closing:
            hub.arriving.discard(self)
            hub.sockets.add(self)
            await self._make_room(headers.get("x-forwarded-for", ""))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        now, factor = time.monotonic(), settings.RATE_LIMIT_FACTOR
        self._allowance = min(BURST, self._allowance + (now - self._heard_at) * MESSAGES_A_SECOND * factor) - 1 / factor
        self._heard_at = now
        if self._allowance < -BURST:
            metrics.FLOODERS.inc()
            await self.dismiss(Close.RECONNECT)
        elif self._allowance < 0:
            await self.refuse(gettext_noop("You are sending too fast. Wait a moment."))
        elif text_data is not None and len(text_data.encode()) > MAX_MESSAGE_BYTES:
            await self.refuse(gettext_noop("That message is too long."))
        elif (message := _json_object(text_data)) is None:
            await self.refuse(MALFORMED)
        elif "beat" not in message:
            await self.heard(message)
        elif self._beat is not None and message["beat"] == self._beat:
            self._beat, self._beat_at = None, now + secrets.choice(range(*BEAT_SECONDS))

    async def keep_alive(self) -> None:
        """Daphne buffers without limit for a client that does not read, so drop one that cannot echo a token."""
        now = time.monotonic()
        if self._beat is None and now >= self._beat_at:
            self._beat, self._beat_at = secrets.token_hex(4), now
            await self.push(f"beat {self._beat}")
        elif self._beat is not None and now > self._beat_at + ANSWER_SECONDS:
            metrics.DEAF.inc()
            await self.dismiss(Close.RECONNECT)

    async def show_pause(self) -> None:
        with translation.override(self.language):
            html = partial("live/connection.html#pause", paused=hub.paused)
        await self.push(html)

    async def dismiss(self, code: Close = Close.RELOAD) -> None:
        if not self._closing:
            self._forget()
            await self.close(code.value)

    async def _make_room(self, forwarded_for: str) -> None:
        self._holder = self.user_id or _address(self.scope["client"], forwarded_for)
        if oldest := _crowd.join(self, self._holder, SOCKETS_A_PLAYER if self.user_id else SOCKETS_AN_ADDRESS):
            metrics.CROWDED.inc()
            await oldest.dismiss(Close.MAKE_WAY)

    def _forget(self) -> None:
        self._closing = True
        _crowd.leave(self, self._holder)
        hub.arriving.discard(self)
        hub.sockets.discard(self)
        self.closed()


def _is_own_page(origin: str, host: str) -> bool:
    """The exact origin, port included: another site on the same machine shares our cookies."""
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    schemes = [urlsplit(settings.SITE_URL).scheme] if settings.SITE_URL else ["http", "https"]
    return origin.lower() in [f"{scheme}://{host.lower()}" for scheme in schemes]


def _address(peer: tuple[str, int] | None, forwarded_for: str) -> Hashable:
    """`peer` is None when a proxy calls on a Unix socket."""
    request = HttpRequest()
    request.META.update(REMOTE_ADDR=peer[0] if peer else "", HTTP_X_FORWARDED_FOR=forwarded_for)
    return address_of(request)


def _json_object(text: str | None) -> dict[str, Any] | None:
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        return None
    return cast("dict[str, Any]", message) if isinstance(message, dict) else None
