"""Asking a test client who it is and what it has been told."""

from django.contrib.auth import get_user
from django.contrib.messages import get_messages


def who(client):
    user = get_user(client)
    return user if user.is_authenticated else None


def become_guest(client):
    client.post("/preferences/", {"language": "en"})
    return who(client)


def told(response):
    return [str(message) for message in get_messages(response.wsgi_request)]
