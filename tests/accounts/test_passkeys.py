"""Signing up, keeping a guest and signing in with a passkey, and what a passkey may change."""

import json
from datetime import timedelta

import pytest
import time_machine
from allauth.mfa.models import Authenticator
from django.test import Client
from django.utils import timezone

from games.accounts.models import AccountKind, Invitation, User
from games.accounts.passkeys import PASSKEYS_PER_ACCOUNT
from tests.support.accounts import NEW_PASSWORD, PASSWORD, own_data, sign_in, signed_in_as
from tests.support.guests import ask_to_be_guest
from tests.support.passkeys import ADD, CONFIRM, SIGN_IN, Passkey, local_browser, stored_passkey

pytestmark = pytest.mark.django_db
SIGN_UP = "/accounts/signup/"
NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


@pytest.fixture
def passkey():
    return Passkey()


@pytest.fixture
def phone(passkey):
    """Pia's browser. Her account has a passkey and no password."""
    phone = local_browser()
    assert passkey.use(phone, SIGN_UP, username="Pia").status_code == 302
    return phone


def later(minutes):
    return time_machine.travel(timezone.now() + timedelta(minutes=minutes))


def opens(passkey):
    passkey.use(browser := local_browser(), SIGN_IN)
    return signed_in_as(browser)


def test_an_account_needs_no_password(phone, passkey):
    assert (signed_in_as(phone), opens(passkey)) == ("Pia", "Pia")
    assert not User.objects.get().has_usable_password()
    assert sign_in(Client(), "Pia", "").status_code == 200


def test_a_guest_is_kept_under_a_new_name_and_a_typed_password_is_not_set(passkey):
    ask_to_be_guest(browser := local_browser(), "Otter")
    guest = User.objects.get()
    kept = passkey.use(browser, SIGN_UP, username="Pia", password1=PASSWORD, next="/daily")
    assert (kept.url, signed_in_as(browser), opens(passkey)) == ("/daily", "Pia", "Pia")
    guest.refresh_from_db()
    assert (guest.kind, guest.has_usable_password()) == (AccountKind.PERSON, False)


def test_nothing_is_made_until_the_passkey_is(ann, passkey):
    browser, form = local_browser(), {"username": "Pia", "passkey": ""}
    assert "That name is taken." in passkey.use(browser, SIGN_UP, username="ANN").text
    options = browser.post(SIGN_UP, form).json()
    wanted = options["create"]["publicKey"]["authenticatorSelection"]
    assert (wanted["residentKey"], wanted["userVerification"]) == ("required", "required")
    for bad in (Passkey("http://elsewhere.test"), Passkey(verifies=False)):
        assert "could not be saved" in bad.use(browser, SIGN_UP, username="Pia").text
    assert (User.objects.count(), Authenticator.objects.count()) == (1, 0)


def test_a_guest_whose_passkey_fails_is_still_a_guest():
    ask_to_be_guest(browser := local_browser(), "Otter")
    Passkey(verifies=False).use(browser, SIGN_UP, username="Pia")
    assert (signed_in_as(browser), User.objects.get().kind) == ("Otter", AccountKind.GUEST)


def test_a_passkey_uses_up_an_invitation_like_a_password(ann, passkey, settings):
    settings.INVITATION_ONLY, settings.GUESTS = True, False
    browser = local_browser()
    assert passkey.use(browser, SIGN_UP, username="Pia").status_code == 403
    invitation = Invitation.objects.create(made_by=ann, expires_at=timezone.now() + timedelta(1))
    browser.get(invitation.get_absolute_url())
    passkey.use(browser, SIGN_UP, username="Pia")
    assert (opens(passkey), Invitation.objects.get().used) == ("Pia", 1)


def test_an_answer_works_once_and_only_where_it_was_asked_for(phone, passkey):
    ask_to_be_guest(browser := local_browser(), "Otter")
    guests_cookie = browser.cookies["rouge_noir_session"].value
    answer = {"credential": passkey.answer(browser.post(SIGN_IN).json())}
    (other := local_browser()).post(SIGN_IN)
    assert other.post(SIGN_IN, answer).status_code == 400
    assert browser.post(SIGN_IN, answer).url.startswith("/account/guest")
    other.cookies["rouge_noir_session"] = guests_cookie
    assert other.post(SIGN_IN, answer).status_code == 400


def test_only_its_own_key_with_the_screen_lock_opens_an_account(phone, passkey):
    impostor = Passkey()
    impostor.id, impostor.handle = passkey.id, passkey.handle
    assert (opens(impostor), opens(Passkey())) == (None, None)
    passkey.flags = Passkey(verifies=False).flags
    assert opens(passkey) is None


def damaged(credential):
    yield from ("", "{", "null", "[]", "7", '"text"', "{}", '{"response": 1}')
    whole = json.loads(credential)
    for junk in (None, 7, [], "", "AAAA", "é\0"):
        for name in whole["response"]:
            yield json.dumps({**whole, "response": {**whole["response"], name: junk}})
        yield json.dumps({**whole, "rawId": junk})
    for name, part in whole["response"].items():
        for length in range(4, len(part) - 4, 16):
            yield json.dumps({**whole, "response": {**whole["response"], name: part[:length]}})


@pytest.mark.parametrize("path", [SIGN_IN, ADD, CONFIRM])
def test_a_damaged_answer_gets_a_sentence(phone, passkey, path, settings):
    settings.ACCOUNT_RATE_LIMITS = False
    browser, device = (
        local_browser() if path == SIGN_IN else phone,
        Passkey() if path == ADD else passkey,
    )
    for credential in damaged(device.answer(browser.post(path).json())):
        answer = browser.post(path, {"credential": credential})
        if path == CONFIRM and answer.status_code == 302:
            continue  # the handle is not needed to check the passkey of a known account
        assert (answer.status_code, "passkey" in answer.json()["detail"]) == (400, True), credential


def test_signing_in_follows_next_and_the_choice_to_stay(phone, passkey):
    for remember, is_kept in (({"remember": "on"}, True), ({}, False)):
        answer = passkey.use(local_browser(), SIGN_IN, next="/daily", **remember)
        assert answer.url == "/daily"
        assert bool(answer.cookies["rouge_noir_session"]["max-age"]) == is_kept


def test_a_banned_players_passkey_lets_nobody_in(phone, passkey):
    User.objects.update(is_active=False)
    browser = local_browser()
    assert passkey.use(browser, SIGN_IN).url == "/accounts/inactive/"
    assert signed_in_as(browser) is None


def test_a_password_still_works_alone_and_a_passkey_can_replace_it(ann, passkey):
    sign_in(laptop := local_browser(), "Ann")
    passkey.use(laptop, ADD)
    assert sign_in(Client(), "Ann").url == "/"
    laptop.post("/accounts/password/change/", NEW)
    assert User.objects.get().check_password(PASSWORD), "a password is not a passkey"

    passkey.use(phone := local_browser(), SIGN_IN)
    with later(11):
        phone.post("/accounts/password/change/", NEW)
        assert User.objects.get().check_password(PASSWORD)
        passkey.use(phone, CONFIRM)
        phone.post("/accounts/password/change/", NEW)
    assert User.objects.get().check_password(NEW_PASSWORD)
    assert (signed_in_as(laptop), signed_in_as(phone), opens(passkey)) == (None, "Ann", "Ann")


@pytest.mark.parametrize(
    "page", [ADD, "/accounts/password/set/", "/accounts/email/", "/account/delete"]
)
def test_a_browser_left_open_needs_the_passkey_again(phone, passkey, page):
    with later(11):
        asked = phone.get(page, follow=True)
        assert asked.redirect_chain[-1][0].startswith(CONFIRM)
        phone.post(page, {"name": "Pia", **NEW})
        assert signed_in_as(phone) == "Pia"
        assert not User.objects.get().has_usable_password()
        assert passkey.use(phone, CONFIRM, next=page).status_code == 302
        assert phone.get(page).status_code == 200


def test_the_last_way_in_cannot_be_removed(phone, passkey, outsider):
    def remove(browser=phone):
        return browser.post(f"/accounts/passkeys/{Authenticator.objects.earliest('pk').pk}/remove/")

    assert "your only way in" in remove().text
    (second := Passkey()).use(phone, ADD)
    outsider.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert remove(outsider).status_code == 404
    assert remove().url == "/account"
    assert (opens(passkey), opens(second), remove().status_code) == (None, "Pia", 409)


def test_an_account_has_only_so_many(phone):
    for _ in range(PASSKEYS_PER_ACCOUNT - 1):
        Authenticator.objects.create(
            user=User.objects.get(), type="webauthn", data=stored_passkey()
        )
    assert "can have 10 passkeys" in Passkey().use(phone, ADD).json()["detail"]


def test_passkeys_are_downloaded_and_deleted_with_the_account(phone, passkey):
    [listed] = own_data(phone)["account"]["passkeys"]
    assert listed.keys() == {"name", "created_at", "last_used_at"}
    phone.post("/account/delete", {"name": "Pia"})
    assert (opens(passkey), Authenticator.objects.count()) == (None, 0)
    assert User.objects.get().passkey_handle is None


@pytest.mark.parametrize(
    ("host", "secure", "offered"),
    [
        ("localhost:8000", False, True),
        ("cards.example.org", True, True),
        ("cardroom.lan", False, False),
        ("127.0.0.1:8000", False, False),
        ("192.168.1.5", True, False),
        ("[::1]:8000", True, False),
    ],
)
def test_they_are_offered_only_where_browsers_allow_them(client, host, secure, offered):
    page = client.get("/accounts/login/", secure=secure, headers={"Host": host})
    assert ("webauthn-json.js" in page.text) == offered


def test_the_admin_cannot_move_a_passkey(admin_client):
    assert admin_client.get("/admin/mfa/authenticator/").status_code == 404
