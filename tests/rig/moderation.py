"""Staff, and the panel's buttons pressed as htmx presses them."""

from django.test import Client
from django.urls import reverse

from accounts.models import User
from games.lobby.models import ChatLine
from games.moderation import staff
from tests.rig.tables import person


def moderator(name="Vera", *, coins=False):
    user = person(name)
    staff.appoint(user, coins=coins)
    return User.objects.get(pk=user.pk)


def operator(name="Olga"):
    user = person(name)
    user.is_staff = user.is_superuser = True
    user.save()
    return user


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def press(user, name, /, *args, **fields):
    fields = {"reason": "Insults in chat"} | fields
    return client_of(user).post(reverse(f"admin:{name}", args=args), fields, headers={"HX-Request": "true"})


def refusal(response):
    assert response.status_code == 403
    return response.text


def page(user, name, /, *args, **query):
    response = client_of(user).get(reverse(f"admin:{name}", args=args), query)
    assert response.status_code == 200
    return response.text


def said(room, author, text):
    return ChatLine.objects.create(room=room, author=author, text=text)
