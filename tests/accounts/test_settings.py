import importlib
import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured


@pytest.fixture
def load(monkeypatch):
    def load_settings(site_url="https://cards.example", **variables):
        security = importlib.import_module("rouge_noir.settings.security")
        monkeypatch.setattr(security, "SITE_URL", site_url)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(importlib.import_module("rouge_noir.settings.accounts").__file__)

    return load_settings


def test_the_mail_server_is_read_from_its_url(load):
    found = load(EMAIL_URL="smtp+tls://me%40cards.example:p%2Fw+d@mail.example")
    names = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    values = [found[f"EMAIL_{name}"] for name in names]
    assert values == ["mail.example", 587, "me@cards.example", "p/w+d", True, False]
    assert found["DEFAULT_FROM_EMAIL"] == "Rouge et Noir <noreply@cards.example>"


def test_signing_up_by_invitation_turns_guests_off_unless_the_host_wants_them(load):
    assert not load(ROUGE_NOIR_INVITATION_ONLY="on")["GUESTS"]
    assert load(ROUGE_NOIR_GUESTS="on")["GUESTS"]


def test_requiring_a_confirmed_address_turns_guests_off(load):
    assert load()["GUESTS"]
    strict = {"EMAIL_URL": "smtp://mail.example", "ROUGE_NOIR_REQUIRE_VERIFIED_EMAIL": "on"}
    assert not load(**strict)["GUESTS"]
    with pytest.raises(ImproperlyConfigured, match="a guest has no email address"):
        load(ROUGE_NOIR_GUESTS="on")


@pytest.mark.parametrize(
    ("variables", "reason"),
    [
        ({"EMAIL_URL": "mail.example"}, "EMAIL_URL must start with smtp://"),
        ({"EMAIL_URL": "smtp://"}, "EMAIL_URL needs a host"),
        ({"EMAIL_URL": "smtp://mail.example", "site_url": ""}, "needs ROUGE_NOIR_URL"),
        ({"EMAIL_URL": "smtp://mail.example", "ROUGE_NOIR_MAIL_FROM": "me"}, "an email address"),
        ({"ROUGE_NOIR_REQUIRE_VERIFIED_EMAIL": "on"}, "needs EMAIL_URL"),
    ],
)
def test_a_wrong_setting_is_named(load, variables, reason):
    with pytest.raises(ImproperlyConfigured, match=reason):
        load(**variables)
