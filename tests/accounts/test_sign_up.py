import pytest
from django.test import Client

from games.accounts.adapter import Adapter
from games.accounts.models import User
from tests.support.accounts import PASSWORD, sign_up, signed_in_as

pytestmark = pytest.mark.django_db


def test_a_name_and_a_password_are_enough(client):
    assert sign_up(client, "Ann").url == "/"
    assert signed_in_as(client) == "Ann"
    assert User.objects.get().check_password(PASSWORD)


def test_an_email_is_kept_but_nothing_is_sent_without_mail(client, mailoutbox):
    sign_up(client, "Ann", email=" Ann@Example.org ")
    assert (User.objects.get().email, mailoutbox) == ("ann@example.org", [])


@pytest.mark.parametrize("typed", [" Ann ", "Ann\u00a0", "\ufeffAnn\u200b", "Ａｎｎ", "\tAnn\r\n"])
def test_what_a_keyboard_or_a_paste_adds_is_dropped(client, typed):
    sign_up(client, typed)
    assert signed_in_as(client) == "Ann"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("aNN", "That name is taken."),
        (" ann ", "That name is taken."),
        ("Admin", "That name is reserved."),
        ("Rouge-et-Noir", "That name is reserved."),
        ("\u0410nn", "mixes alphabets"),
        ("<b>", "A name can have letters"),
        ("..", "starts with a letter or digit"),
        ("a" * 31, "A name has at most 30 characters."),
        ("a\0b", "Null characters"),
        ("  ", "required"),
    ],
)
def test_a_bad_name_is_explained(client, ann, name, reason):
    response = sign_up(client, name)
    assert reason in response.context["form"].errors["username"][0]
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("password", "reason"),
    [
        ("short", "at least 8"),
        ("password1", "too common"),
        ("Marguerite1", "too similar"),
        (" " * 8, "not spaces"),
        ("\u00a0\t\u200b x   ", "not spaces"),
    ],
)
def test_a_weak_password_is_explained(client, password, reason):
    assert reason in sign_up(client, "Marguerite", password).text
    assert not User.objects.exists()


def test_an_address_too_long_to_store_is_refused(client):
    assert "at most 254" in sign_up(client, "Ann", email="a" * 250 + "@example.org").text


def test_a_name_taken_while_the_form_was_checked_is_refused(client, monkeypatch):
    new_user = Adapter.new_user

    def lose_the_race(adapter, request):
        User.objects.create_user("ANN")
        return new_user(adapter, request)

    monkeypatch.setattr(Adapter, "new_user", lose_the_race)
    assert sign_up(client, "Ann").context["form"].errors == {"username": ["That name is taken."]}
    assert [user.username for user in User.objects.all()] == ["ANN"]


def test_signing_up_does_not_tell_whether_an_address_is_known(client):
    sign_up(Client(), "Ann", email="ann@example.org")
    sign_up(client, "Bob", email="ann@example.org")
    assert signed_in_as(client) == "Bob"


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/races/abc?x=1", "/races/abc?x=1"), ("https://example.org/", "/"), ("//example.org", "/")],
)
def test_next_leads_back_only_to_this_site(client, wanted, reached):
    assert sign_up(client, "Ann", next=wanted).url == reached


def test_sign_ups_are_limited_per_address_and_mistakes_do_not_count(settings):
    settings.SIGN_UPS_PER_HOUR = 2
    assert sign_up(Client(), "no/good").status_code == 200
    assert [sign_up(Client(), name).status_code for name in ("a", "b")] == [302, 302]
    refused = sign_up(Client(headers={"X-Forwarded-For": "192.0.2.9"}), "carol")
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 3600
    assert "limit of new accounts, 2 an hour" in refused.text
    assert 'value="carol"' in refused.text
    assert sign_up(Client(REMOTE_ADDR="192.0.2.1"), "carol").status_code == 302

    settings.RATE_LIMITS = False
    assert sign_up(Client(), "dave").status_code == 302
