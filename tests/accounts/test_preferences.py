import json
import re
from typing import get_args

import pytest

from games.accounts.api import Settings
from games.accounts.models import User
from tests.support.programs import ROOT

ROUTE = "/api/v1/settings"


@pytest.fixture
def change(client, db):
    client.force_login(User.objects.create_user("Ada"))
    return lambda **changes: client.patch(ROUTE, changes, "application/json")


def test_a_change_keeps_the_other_settings_and_reaches_nobody_else(client, change):
    assert client.get(ROUTE).json() == {"settings": {}, "revision": 0}
    first = change(felt="blue", speed=0.5, oneTap=False).json()
    second = change(felt="wine", sound=None).json()

    assert second["settings"] == {"felt": "wine", "speed": 0.5, "oneTap": False}
    assert second["revision"] > first["revision"]
    assert client.get(ROUTE).json() == second
    client.force_login(User.objects.create_user("Bo"))
    assert client.get(ROUTE).json()["settings"] == {}
    client.logout()
    assert (client.get(ROUTE).status_code, change(felt="blue").status_code) == (401, 401)


@pytest.mark.parametrize("bad", [{"felt": "<b>"}, {"speed": 3}, {"colour": "red"}, {"dim": []}])
def test_a_bad_setting_is_named_and_nothing_is_changed(client, change, bad):
    answer = change(theme="dark", **bad)
    assert answer.status_code == 422
    assert next(iter(bad)) in answer.json()["detail"]
    assert client.get(ROUTE).json()["settings"] == {}


def test_the_server_knows_the_same_settings_as_the_browser():
    source = (ROOT / "frontend/static/js/site/settings.js").read_text()
    in_browser = {
        name: set(json.loads(values))
        for name, values in re.findall(r"^  (\w+): (\[.*\]),$", source, re.MULTILINE)
    }
    assert in_browser == {
        name: set(get_args(get_args(field.annotation)[0]) or (True, False))
        for name, field in Settings.model_fields.items()
    }
