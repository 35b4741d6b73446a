"""/healthz and /metrics. They stand before Django's middleware, because a monitor calls one process directly, over
plain HTTP and by a name that is not the site's."""

import json
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from secrets import compare_digest
from typing import Any, NamedTuple

from django.conf import settings
from prometheus_client import CONTENT_TYPE_LATEST

from games.ops import health, readings


class Reply(NamedTuple):
    status: HTTPStatus
    body: bytes
    content_type: str


async def healthz(_headers: dict[bytes, bytes]) -> Reply:
    parts = await health.report()
    status = HTTPStatus.OK if all(parts.values()) else HTTPStatus.SERVICE_UNAVAILABLE
    return Reply(status, json.dumps(parts).encode(), "application/json")


async def metrics(headers: dict[bytes, bytes]) -> Reply:
    token = settings.METRICS_TOKEN
    if token and compare_digest(headers.get(b"authorization", b""), f"Bearer {token}".encode()):
        return Reply(HTTPStatus.OK, await readings.exposition(), CONTENT_TYPE_LATEST)
    return Reply(HTTPStatus.FORBIDDEN, b"Send DURAK_METRICS_TOKEN as a bearer token.\n", "text/plain")


PROBES: dict[str, Callable[[dict[bytes, bytes]], Awaitable[Reply]]] = {"/healthz": healthz, "/metrics": metrics}


async def answer(scope: Any, receive: Any, send: Any) -> None:
    reply = await PROBES[scope["path"]](dict(scope["headers"]))
    headers = [(b"content-type", reply.content_type.encode()), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": reply.status.value, "headers": headers})
    await send({"type": "http.response.body", "body": reply.body})
