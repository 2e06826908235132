"""Filling in the account forms, with Django's test client or against a real server."""

import json
import re

from django.test import Client

PASSWORD = "seven red queens"
NEW_PASSWORD = "eight black kings"


def sign_up(client, name, password=PASSWORD, **more):
    return client.post("/accounts/signup/", {"username": name, "password1": password, **more})


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": name, "password": password, **more})


def mark_authenticated(session):
    """Staff pages need a recent password. This stays recent however a test moves the clock."""
    session["authenticated"] = {"at": 2**40, "method": "password"}
    session.save()


def force_sign_in(client, user):
    client.force_login(user)
    mark_authenticated(client.session)


def sign_in_and_bring_guest(client, name):
    """Returns the answer to "Yes, bring them along"."""
    return client.post(sign_in(client, name).url)


def signed_in_as(client):
    response = client.get("/account")
    return response.context["user"].username if response.status_code == 200 else None


def submit(visitor, path, **fields):
    """Posts a form to a real server, with the CSRF token that a browser would have."""
    if "rouge_noir_csrf" not in visitor.cookies:
        visitor.get("/accounts/login/")
    return visitor.post(
        path, data={**fields, "csrfmiddlewaretoken": visitor.cookies["rouge_noir_csrf"]}
    )


def browser_of(site, name, *, guest=False):
    """A client of a real server that has signed up, or entered as a guest, as a browser does."""
    browser = site.visitor()
    if guest:
        browser.get("/accounts/login/")
        post_as_browser(browser, "/guests", name=name)
    else:
        submit(browser, "/accounts/signup/", username=name, password1=PASSWORD)
    return browser


def post_as_browser(browser, path, **body):
    csrf = {"X-CSRFToken": browser.cookies["rouge_noir_csrf"]}
    return browser.post(f"/api/v1{path}", json=body, headers=csrf)


def name_behind(site, cookie):
    """Whom a session's cookie signs in, if anyone."""
    answer = site.visitor().get("/account", headers={"Cookie": f"rouge_noir_session={cookie}"})
    shown = re.search(r'href="/players/(\w+)">Profile', answer.text)
    return shown and shown[1]


def downloaded(browser):
    """The account download, as text."""
    return browser.get("/account/data").getvalue().decode()


def own_data(browser):
    return json.loads(downloaded(browser))


def link_from(client):
    """A sign-in link from a test client that is signed in."""
    return client.post("/api/v1/sign-in-links").json()["url"]


def linked_to(client):
    """Another test client, signed in by a link from this one."""
    (other := Client()).post(link_from(client))
    return other
