"""Filling in the account forms, with Django's test client or against a real server."""

PASSWORD = "seven red queens"
NEW_PASSWORD = "eight black kings"


def sign_up(client, name, password=PASSWORD, **more):
    return client.post("/accounts/signup/", {"username": name, "password1": password, **more})


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": name, "password": password, **more})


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
