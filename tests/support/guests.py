"""Guests, made as a browser makes them."""

from django.test import Client

from games.accounts.models import User


def ask_to_be_guest(client, name, **more):
    return client.post("/api/v1/guests", {"name": name}, content_type="application/json", **more)


def new_guest(name="Merry Otter"):
    """A test client that is signed in as a guest, who is its `user`."""
    client = Client()
    answer = ask_to_be_guest(client, name)
    assert answer.status_code == 200, answer.content
    client.user = User.objects.get(username=name)
    return client
