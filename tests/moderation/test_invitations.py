import re

import pytest
from django.test import Client

from games.accounts.models import Invitation, User
from tests.support.accounts import sign_up, signed_in_as
from tests.support.guests import new_guest


@pytest.fixture
def invite(settings, staff):
    settings.INVITATION_ONLY = True

    def make(places=1):
        key = re.search(r'name="key" value="(\w+)"', staff.get("/moderation").text)[1]
        for _ in range(2):
            page = staff.press("invitations", key=key, places=places, days=14)
        return re.search(r"/invitations/\w{14}\b", page)[0]

    return make


def holder_of(link):
    client = Client()
    assert client.get(link).url == "/accounts/signup/"
    return client


def test_nobody_signs_up_without_an_invitation(invite, settings, client):
    settings.CONTACT = "host@club.example"
    page = client.get("/accounts/signup/").text
    assert "mailto:host@club.example" in page
    assert 'name="password1"' not in page
    assert sign_up(client, "Cleo").status_code == 403
    assert client.get("/invitations/22222222222222").status_code == 404
    assert not User.objects.named("Cleo")


def test_a_link_admits_as_many_as_it_has_places(invite):
    link = invite(places=2)
    first, second, third = holder_of(link), holder_of(f"{link}."), holder_of(link)
    assert "That name is taken." in sign_up(first, "Host").text
    for client, name in ((first, "Cleo"), (second, "Dan"), (third, "Eve")):
        sign_up(client, name)
    assert [signed_in_as(client) for client in (first, second, third)] == ["Cleo", "Dan", None]
    assert Invitation.objects.get().used == 2
    assert "has been used" in Client().get(link).text


def test_a_link_ends_when_it_is_revoked_or_expires(clock, invite, staff):
    revoked, expired = holder_of(invite()), holder_of(invite())
    revoke = f"invitations/{Invitation.objects.earliest('pk').pk}/revoke"
    assert "is revoked" in staff.press(revoke)
    assert "dealt with already" in staff.press(revoke)
    assert sign_up(revoked, "Cleo").status_code == 403
    clock("2026-03-18 11:59")
    assert 'name="password1"' in expired.get("/accounts/signup/").text
    clock("2026-03-18 12:01")
    assert sign_up(expired, "Dan").status_code == 403


def test_a_guest_needs_an_invitation_to_keep_the_account(invite):
    guest = new_guest("Merry Otter")
    assert sign_up(guest, "Merry Otter").status_code == 403
    guest.get(invite())
    sign_up(guest, "Merry Otter")
    assert (User.objects.get(pk=guest.user.pk).kind, Invitation.objects.get().used) == ("person", 1)


def test_two_people_cannot_share_the_last_place(at_once, invite):
    link = invite()
    one, other = holder_of(link), holder_of(link)
    at_once(lambda: sign_up(one, "Cleo"), lambda: sign_up(other, "Dan"))
    assert User.objects.filter(username__in=["Cleo", "Dan"]).count() == 1
