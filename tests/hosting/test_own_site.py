"""A host's name, notice and contact, and the pages that follow the host's settings."""

import re

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.template.loader import render_to_string

from games.accounts.models import User
from rouge_noir.settings import environment
from tests.support.accounts import PASSWORD, sign_in
from tests.support.dailies import hold_challenge
from tests.support.guests import ask_to_be_guest

NAME, ESCAPED = "Bob's <Club>", "Bob&#x27;s &lt;Club&gt;"


def test_the_name_is_in_titles_the_header_previews_mail_and_the_manifest(db, client, settings):
    settings.SITE_NAME = NAME
    page = client.get("/races").text
    assert f"· {ESCAPED}</title>" in page
    assert f'translate="no">{ESCAPED}</span>' in page
    assert f'og:site_name" content="{ESCAPED}"' in page
    assert client.get("/manifest.webmanifest").json()["name"] == NAME
    assert f"· {ESCAPED}</title>" in render_to_string("500.html")
    for mail in ("email_confirmation", "password_reset_key", "unknown_account"):
        assert render_to_string(f"account/email/{mail}_subject.txt").startswith(f"{NAME}: ")


def test_the_notice_and_the_contact_are_text_with_links(db, client, settings):
    assert "has given no contact" in client.get("/about").text
    settings.NOTICE, settings.CONTACT = "<b>Closed</b> at 9", "Ann, at ann@club.example"
    for path in ("/about", "/privacy"):
        page = client.get(path).text
        assert "&lt;b&gt;Closed&lt;/b&gt; at 9" in page
        assert '<a href="mailto:ann@club.example">' in page


def test_a_line_of_settings_is_one_line_and_bounded(monkeypatch):
    monkeypatch.setenv("ROUGE_NOIR_NOTICE", "Closed\r\n  today ")
    assert environment.line("ROUGE_NOIR_NOTICE", most=12) == "Closed today"
    with pytest.raises(ImproperlyConfigured, match="ROUGE_NOIR_NOTICE can have 11 characters"):
        environment.line("ROUGE_NOIR_NOTICE", most=11)


@pytest.mark.parametrize(
    ("setting", "said_when_on"),
    [
        ("GUESTS", "after 90 days without a visit"),
        ("INVITATION_ONLY", "by invitation only"),
        ("SENDS_MAIL", "mail provider"),
        ("RANKED_NEEDS_EMAIL", "needs a confirmed email address"),
        ("AUTO_HOLD", "held automatically"),
    ],
)
def test_the_privacy_page_follows_the_settings(client, settings, setting, said_when_on):
    for is_on in (True, False):
        setattr(settings, setting, is_on)
        assert (said_when_on in client.get("/privacy").text) == is_on


def test_the_privacy_page_lists_the_cookies_that_are_set_and_how_long_they_last(db, client):
    client.get("/accounts/login/")
    ask_to_be_guest(client, "Merry Otter")
    hold_challenge()
    client.post("/api/v1/daily/attempt")
    User.objects.create_user("Ann", password=PASSWORD)
    sign_in(client, "Ann", remember="on")
    page = client.get("/privacy").text
    ours = {"Host": "testserver", "Origin": "http://testserver"}
    client.post("/language", {"language": "fr"}, headers=ours)
    listed = dict(re.findall(r">(rouge_noir_\w+)</code></dt>\s*<dd>[^<]*?(\d+) days", page))
    lasting = {name: cookie["max-age"] for name, cookie in client.cookies.items() if cookie.value}
    assert {name: str(int(seconds) // 86400) for name, seconds in lasting.items()} == listed
