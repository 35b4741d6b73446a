"""The link that brings a friend to a room, and its QR code."""

import io
from ipaddress import ip_address

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from games.lobby.models import Room


def link(request: HttpRequest, room: Room) -> str:
    """A friend cannot reach the host's loopback, so a host who came that way hands out the network address."""
    origin = settings.SITE_URL or (settings.NETWORK_URL if _by_loopback(request) else "")
    return origin + room.get_absolute_url() if origin else request.build_absolute_uri(room.get_absolute_url())


def only_this_computer(request: HttpRequest) -> bool:
    return not settings.SITE_URL and not settings.NETWORK_URL and _by_loopback(request)


def _by_loopback(request: HttpRequest) -> bool:
    host, _port = split_domain_port(request.get_host())
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def qr_code(url: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(url).save(picture, kind="svg", omitsize=True, dark="#1c2027", light="#fbf5e6")
    return picture.getvalue()
