import re

import pytest
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from django.test import Client
from django.utils.http import int_to_base36

from games.accounts import limits
from games.accounts.models import User
from games.accounts.ranked import require_ranked
from games.core.errors import Forbidden
from tests.support.accounts import NEW_PASSWORD, PASSWORD, sign_in, sign_up, signed_in_as
from tests.support.programs import free_port

pytestmark = pytest.mark.django_db
ADDRESS = "ann@example.org"


@pytest.fixture
def inbox(settings, mailoutbox):
    settings.SENDS_MAIL = True
    settings.SITE_URL = "https://cards.example"
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    return mailoutbox


def link_in(message):
    return re.search(r"https://cards\.example(/accounts/\S+)", message.body)[1]


def ask_for_reset(client, address=ADDRESS):
    return client.post("/accounts/password/reset/", {"email": address}, follow=True)


def manage_email(client, action, address=ADDRESS):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.post("/accounts/email/", {"email": address, f"action_{action}": ""}, follow=True)


def sign_up_confirmed(client, inbox):
    sign_up(client, "Ann", email=ADDRESS)
    client.post(link_in(inbox[-1]))


def addresses():
    return list(User.objects.get(username="Ann").emailaddress_set.values_list("email", "verified"))


def test_mail_is_in_its_owners_language_whoever_asks_for_it(client, inbox):
    sign_up_confirmed(client, inbox)
    client.post("/language", {"language": "fr"})
    page = ask_for_reset(Client())

    assert inbox[0].subject == "Rouge et Noir: confirm your address"
    assert inbox[-1].subject == "Rouge et Noir\xa0: réinitialisez votre mot de passe"
    assert inbox[-1].body.startswith("Pour changer le mot de passe du compte Ann,")
    assert page["Content-Language"] == "en-GB"


def test_a_site_without_mail_says_how_to_get_a_new_password(client, mailoutbox):
    sign_up(Client(), "Ann", email=ADDRESS)
    for response in (client.get("/accounts/password/reset/"), ask_for_reset(client)):
        assert "This site does not send mail" in response.text
        assert "can give you a link that sets a new password" in response.text
        assert "changepassword" not in response.text
    assert mailoutbox == []


def test_a_site_without_mail_does_not_claim_to_have_sent_a_link(owner):
    page = manage_email(owner, "add")
    assert [str(message) for message in page.context["messages"]] == [
        "Your address is saved but not confirmed. This site does not send mail."
    ]


def test_a_reset_link_works_once_even_for_a_locked_out_player(client, inbox):
    sign_up_confirmed(Client(), inbox)
    for _ in range(limits.GUESSES_AT_A_NAME_FROM_ONE_ADDRESS + 1):
        sign_in(client, "Ann", "wrong")
    assert "Check your mail" in ask_for_reset(client, " Ann@Example.org").text
    form = client.get(link_in(inbox[-1])).url
    client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert signed_in_as(client) == "Ann"
    assert sign_in(Client(), "Ann", NEW_PASSWORD).status_code == 302
    assert "This link has expired" in Client().get(link_in(inbox[-1]), follow=True).text


def test_an_unknown_address_gets_the_same_page_and_no_link(client, inbox):
    assert "Check your mail" in ask_for_reset(client).text
    assert "/accounts/" not in inbox[0].body


def test_one_recipient_cannot_be_flooded(client, inbox):
    answers = [ask_for_reset(client).status_code for _ in range(limits.MAILS_PER_RECIPIENT + 1)]
    assert answers == [200] * limits.MAILS_PER_RECIPIENT + [429]
    assert len(inbox) == limits.MAILS_PER_RECIPIENT


def test_a_mail_server_that_is_down_loses_no_account(client, inbox, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert sign_up(client, "Ann", email=ADDRESS).status_code == 302
    assert "saved but not confirmed. The mail could not be sent." in client.get("/account").text
    refused = ask_for_reset(Client())
    assert refused.status_code == 503
    assert "The mail could not be sent." in refused.text


def test_an_address_changes_only_once_the_new_one_is_confirmed(client, inbox):
    sign_up(client, "Ann", email=ADDRESS)
    client.post(link_in(inbox[-1]))
    manage_email(client, "add", "new@example.org")
    assert sorted(addresses()) == [(ADDRESS, True), ("new@example.org", False)]
    client.post(link_in(inbox[-1]))
    assert addresses() == [("new@example.org", True)]
    manage_email(client, "remove", "new@example.org")
    assert (addresses(), User.objects.get().email) == ([], "")


def test_changing_the_address_asks_for_the_password(owner, inbox):
    asked = owner.post("/accounts/email/", {"email": ADDRESS, "action_add": ""}, follow=True)
    assert "Confirm that it is you" in asked.text
    page = asked.redirect_chain[-1][0]
    assert "That is not your password." in owner.post(page, {"password": "wrong"}).text
    assert addresses() == []
    assert owner.post(page, {"password": PASSWORD}).url == "/accounts/email/"
    owner.post("/accounts/email/", {"email": ADDRESS, "action_add": ""})
    assert addresses() == [(ADDRESS, False)]


def test_a_lost_link_is_sent_again(client, inbox):
    sign_up(client, "Ann", email=ADDRESS)
    assert "follow the link just sent" in manage_email(client, "send").text
    assert len(inbox) == 2
    client.post(link_in(inbox[1]))
    assert addresses() == [(ADDRESS, True)]


def test_an_outsider_cannot_remove_an_address(outsider, inbox):
    sign_up(Client(), "Ann", email=ADDRESS)
    manage_email(outsider, "remove")
    assert addresses() == [(ADDRESS, False)]


def test_ranked_play_can_need_an_address_that_only_one_account_confirms(inbox, settings):
    first, second = Client(), Client()
    sign_up(first, "Ann", email=ADDRESS)
    sign_up(second, "Bob", email=ADDRESS)
    ann, bob = User.objects.order_by("pk")
    require_ranked(ann)

    settings.RANKED_NEEDS_EMAIL = True
    with pytest.raises(Forbidden, match="confirmed email"):
        require_ranked(ann)
    first.post(link_in(inbox[0]))
    require_ranked(ann)
    assert "Another account has already confirmed" in second.get(link_in(inbox[1])).text
    second.post(link_in(inbox[1]))
    with pytest.raises(Forbidden, match="confirmed email"):
        require_ranked(bob)


def test_an_unconfirmed_address_cannot_reset_and_the_player_is_told(client, inbox):
    sign_up(client, "Ann", email=ADDRESS)
    assert "Until then, it cannot be used to reset" in client.get("/account").text
    assert "cannot reset your password until it is confirmed" in client.get("/account").text
    assert "Check your mail" in ask_for_reset(Client()).text
    assert "/accounts/" not in inbox[-1].body
    assert "Only a confirmed address can reset" in inbox[-1].body


def test_the_owner_of_a_mistyped_new_address_cannot_take_the_account(client, outsider, inbox):
    sign_up_confirmed(client, inbox)
    manage_email(client, "add", "anm@example.org")
    link = link_in(inbox[-1])
    assert Client().post(link).url.startswith("/accounts/login/?next=")
    assert "This link is for another account" in outsider.post(link).text
    ask_for_reset(Client(), "anm@example.org")
    assert "/accounts/" not in inbox[-1].body
    ask_for_reset(Client())
    assert "/password/reset/key/" in link_in(inbox[-1])


def test_correcting_an_address_ends_the_link_sent_to_the_wrong_one(client, inbox):
    sign_up(client, "Ann", email="anm@example.org")
    manage_email(client, "add")
    client.post(link_in(inbox[0]))
    assert addresses() == [(ADDRESS, False)]


def test_nor_can_the_owner_of_a_mistyped_first_address_confirm_it(client, inbox):
    sign_up(client, "Ann", email="anm@example.org")
    assert Client().post(link_in(inbox[0])).url.startswith("/accounts/login/?next=")
    assert addresses() == [("anm@example.org", False)]


def test_a_reset_link_ends_for_good_when_the_address_changes(client, inbox):
    sign_up_confirmed(client, inbox)
    ask_for_reset(Client())
    link = link_in(inbox[-1])
    for address in ("new@example.org", ADDRESS):
        manage_email(client, "add", address)
        client.post(link_in(inbox[-1]))
        assert addresses() == [(address, True)]
        assert "This link has expired" in Client().get(link, follow=True).text


def test_a_link_that_the_last_release_sent_to_an_unconfirmed_address_is_dead(client, inbox):
    sign_up(Client(), "Ann", email=ADDRESS)
    ann = User.objects.get()
    key = f"{int_to_base36(ann.pk)}-{EmailAwarePasswordResetTokenGenerator().make_token(ann)}"
    page = client.get(f"/accounts/password/reset/key/{key}/", follow=True)
    assert "This link has expired" in page.text
