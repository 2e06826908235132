from django.test import Client

from games.accounts.auth import credential_of_token
from games.accounts.models import ApiToken


def make_token(client, label=""):
    return client.post("/account", {"label": label})


def test_a_token_is_shown_once_and_stored_hashed(owner, ann):
    response = make_token(owner, " <b>bot</b> ")
    secret = response.context["secret"]
    assert secret in response.text
    assert "no-store" in response["Cache-Control"]
    assert credential_of_token(secret).user_id == ann.pk
    assert secret not in f"{ApiToken.objects.values().get()} {dict(owner.session)}"
    later = owner.get("/account").text
    assert secret not in later
    assert "<bdi>&lt;b&gt;bot&lt;/b&gt;</bdi>" in later


def test_only_the_owner_sees_or_revokes_a_token(owner, outsider, client):
    secret = make_token(owner, "my bot").context["secret"]
    revoke = f"/account/tokens/{ApiToken.objects.get().pk}/revoke"
    assert "my bot" not in outsider.get("/account").text
    assert "You have no such token" in outsider.post(revoke, follow=True).text
    assert client.post(revoke).url == "/accounts/login/"
    assert owner.get(revoke).status_code == 405
    assert credential_of_token(secret) is not None
    assert "The token is revoked." in owner.post(revoke, follow=True).text
    assert credential_of_token(secret) is None


def test_tokens_are_limited_in_number_and_label(owner, settings):
    settings.TOKENS_PER_ACCOUNT = 2
    assert "at most 60 characters" in make_token(owner, "x" * 61).text
    answers = [make_token(owner) for _ in range(3)]
    assert "An account can have 2 tokens." in answers[-1].text
    assert ApiToken.objects.count() == 2


def test_neither_a_visitor_nor_a_token_opens_the_account_page(ann):
    program = Client(headers={"Authorization": f"Bearer {ApiToken.issue(ann)}"})
    for client in (Client(), program):
        assert make_token(client).url == "/accounts/login/?next=/account"
    assert ApiToken.objects.count() == 1
