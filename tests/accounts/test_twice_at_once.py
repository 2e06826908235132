"""A double press sends a form twice. Here the second is served between two queries of the first."""

from copy import deepcopy
from itertools import count

import pytest
from django.db import connection
from django.test import Client

from games.accounts.models import User
from games.play.models import Game
from tests.support.accounts import PASSWORD, sign_in, sign_up, signed_in_as
from tests.support.guests import new_guest

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def pressed_twice(settings, form_for):
    """For each gap between queries: a guest's name and game, and the browser after both presses."""
    settings.RATE_LIMITS = False
    for gap in count():
        name, gaps, answers = f"Otter {gap}", count(), []
        first, second = new_guest(name), Client()
        game = first.post("/api/v1/games", {"deal": "1"}, content_type="application/json").json()
        path, fields = form_for(first, name)
        second.cookies = deepcopy(first.cookies)

        def interrupt(execute, *arguments):
            if not connection.in_atomic_block and next(gaps) == gap:  # noqa: B023
                answers.append(second.post(path, fields))  # noqa: B023
            return execute(*arguments)

        with connection.execute_wrapper(interrupt):
            answers.append(first.post(path, fields))
        if len(answers) == 1:
            assert gap > 3
            return
        assert {answer.status_code for answer in answers} <= {200, 302}, gap
        second.cookies.update(answers[-1].cookies)
        yield name, Game.objects.filter(pk=game["id"]).first(), second


def test_signing_in(settings, ann):
    form = ("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    for name, game, browser in pressed_twice(settings, lambda *_: form):
        assert (signed_in_as(browser), game.player.username) == ("Ann", name)


def test_bringing_a_guest_along(settings, ann):
    for name, game, browser in pressed_twice(settings, lambda it, _: (sign_in(it, "Ann").url, {})):
        assert (signed_in_as(browser), game.player) == ("Ann", ann)
        assert not User.objects.is_taken(name)


def test_signing_out(settings):
    for _, game, browser in pressed_twice(settings, lambda *_: ("/accounts/logout/", {})):
        assert (signed_in_as(browser), game, User.objects.count()) == (None, None, 0)


def test_keeping_the_account(settings):
    def form(_, name):
        return "/accounts/signup/", {"username": f"Kept {name}", "password1": PASSWORD}

    for name, game, browser in pressed_twice(settings, form):
        # Django ends a session that it read just before the password changed.
        if name == "Otter 1":
            sign_in(browser, f"Kept {name}")
        assert signed_in_as(browser) == game.player.username == f"Kept {name}"


def test_deleting_the_account(settings):
    def form(browser, name):
        sign_up(browser, name)
        return "/account/delete", {"name": name, "password": PASSWORD}

    for name, game, browser in pressed_twice(settings, form):
        assert (signed_in_as(browser), game, User.objects.is_taken(name)) == (None, None, False)
