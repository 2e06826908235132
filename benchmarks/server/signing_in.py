"""Each way to sign in beside a password, and the list of devices beside a plain page.

Every figure is the median of 15 tries, first on a new site and then among 100,000 sign-ins, of
which 200 are the player's own.
"""

import statistics
import time
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from benchmarks.server.players import sign_in_all
from benchmarks.server.stacks import running_site
from games.accounts.models import User
from games.accounts.sessions import sessions_of, stored_key
from tests.support import histories
from tests.support.accounts import PASSWORD, post_as_browser, submit
from tests.support.passkeys import ADD, SIGN_IN, Passkey

TRIES = 15
AGENT = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/{}.0.0.0 Mobile Safari/537.36"


def new_browser(site, number=0):
    browser = site.visitor()
    browser.base_url = f"http://localhost:{site.port}"
    browser.headers["User-Agent"] = AGENT.format(100 + number)
    browser.get("/accounts/login/")
    return browser


def use(passkey, browser, path):
    return submit(browser, path, credential=passkey.answer(submit(browser, path).json()))


def measure(site, owner, passkey):
    def by_link(browser):
        link = post_as_browser(owner, "/sign-in-links").json()["url"]
        browser.get(link)
        return submit(browser, link)

    def make_due():
        with site.database():
            own = Session.objects.filter(pk=stored_key(owner.cookies["rouge_noir_session"]))
            own.update(expire_date=timezone.now() + timedelta(1))

    steps = {
        "a plain page": lambda _: owner.get("/about"),
        "one that renews the sign-in": lambda _: owner.get("/about"),
        "the account page": lambda _: owner.get("/account"),
        "a password": lambda new: submit(new, "/accounts/login/", login="Ann", password=PASSWORD),
        "a passkey, in two requests": lambda new: use(passkey, new, SIGN_IN),
        "a link, made, opened and used": by_link,
    }
    for name, step in steps.items():
        times = []
        for number in range(TRIES):
            browser = new_browser(site, number)
            if "renews" in name:
                make_due()
            began = time.perf_counter()
            answer = step(browser)
            times.append(1000 * (time.perf_counter() - began))
            assert answer.status_code == (302 if answer.request.method == "POST" else 200), name
        print(f"    {name}: {statistics.median(times):.1f} ms, at worst {max(times):.0f}")


async def run(stack, options):
    with running_site(stack) as site:
        owner, passkey = new_browser(site), Passkey(f"http://localhost:{site.port}")
        submit(owner, "/accounts/signup/", username="Ann", password1=PASSWORD)
        use(passkey, owner, ADD)
        print("  on a new site")
        measure(site, owner, passkey)
        with site.database(), transaction.atomic():
            ann = User.objects.get(username="Ann")
            sign_in_all([ann] * (200 - sessions_of(ann).count()))
            sign_in_all(list(histories.new_players(1000)) * 100)
        print("  among 100,000 sign-ins")
        measure(site, owner, passkey)
