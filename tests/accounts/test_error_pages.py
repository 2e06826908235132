import pytest
from django.test import Client

from games.accounts import views
from games.core.http import addresses
from games.core.http.throttle import Bucket

pytestmark = pytest.mark.django_db


def test_an_unknown_address(client):
    response = client.get("/<script>")
    assert response.status_code == 404
    assert "There is no page at this address." in response.text
    assert "<script>" not in response.text


def test_a_form_without_its_csrf_token():
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert response.status_code == 403
    assert "That form has expired" in response.text


def test_a_host_that_is_not_ours(client, settings):
    settings.ALLOWED_HOSTS = ["cards.example"]
    response = client.get("/")
    assert response.status_code == 400
    assert "an address that this site does not answer to" in response.text


def test_a_page_that_is_not_allowed(owner):
    response = owner.get("/admin/", follow=True)
    assert response.status_code == 403
    assert "Your account is not allowed" in response.text


def test_too_many_tries_at_changing_a_password(owner):
    responses = [owner.post("/accounts/password/change/") for _ in range(6)]
    assert [response.status_code for response in responses] == [200] * 5 + [429]
    assert "Wait a minute" in responses[-1].text


def test_a_crash_shows_nothing_of_its_cause(owner, monkeypatch):
    monkeypatch.setattr(views, "ranked_obstacle", lambda user: {}["private detail"])
    owner.raise_request_exception = False
    response = owner.get("/account")
    assert response.status_code == 500
    assert "Something went wrong" in response.text
    assert "private detail" not in response.text


@pytest.mark.parametrize("origin", ["http://club.example:8080", "https://club.example"])
def test_a_proxy_that_hides_the_address_is_named_with_its_setting(origin, caplog, monkeypatch):
    monkeypatch.setattr(addresses, "_warnings", Bucket(0, 1))
    browser = Client(enforce_csrf_checks=True, headers={"Host": "club.example", "Origin": origin})
    page = browser.post("/accounts/signup/")
    assert not addresses.origin_is_ours({"host": "club.example", "origin": "http://club.example:1"})
    [logged] = caplog.messages
    assert page.status_code == 403
    for text in (page.text, logged):
        assert all(part in text for part in (origin, "Host header", "ROUGE_NOIR_URL"))
