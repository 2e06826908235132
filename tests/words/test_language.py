import re
from datetime import date

import pytest
from django.test import Client
from django.utils import translation
from django.utils.translation import gettext_lazy, ngettext_lazy

from games.accounts.models import ApiToken, User
from games.core.errors import Refused
from games.core.text import words
from games.core.text.languages import PSEUDO

pytestmark = pytest.mark.django_db

FRENCH = {"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.5"}


def language_of(client, **options):
    return re.search('<html lang="(.*?)"', client.get("/guide", **options).text)[1]


@pytest.mark.parametrize(
    ("accepted", "shown"),
    [
        ("fr-CA", "fr"),
        ("it,fr;q=0.5", "fr"),
        ("en-US,fr", "en-GB"),
        ("de-AT", "de"),
        ("es-MX,es;q=0.9", "es"),
        ("es-419", "es"),
        ("ru", "en-GB"),
        ("", "en-GB"),
    ],
)
def test_a_page_follows_the_browser(client, accepted, shown):
    response = client.get("/guide", headers={"Accept-Language": accepted})

    assert f'<html lang="{shown}">' in response.text
    assert ("Réglages" in response.text) is (shown == "fr")
    assert response["Content-Language"] == shown
    assert {"Accept-Language", "Cookie"} <= {*response["Vary"].split(", ")}


def test_a_choice_outranks_the_browser_and_returns_to_the_page(client):
    response = client.post("/language", {"language": "en-GB", "next": "/deal/7?rules=classic-1"})

    assert response.url == "/deal/7?rules=classic-1"
    assert language_of(client, headers=FRENCH) == "en-GB"


def test_a_bad_choice_changes_nothing(client):
    elsewhere = {"Origin": "https://example.org"}

    assert client.post("/language", {"language": "xx"}).status_code == 400
    assert client.post("/language", {"language": PSEUDO}).status_code == 400
    assert client.post("/language", {"language": "fr"}, headers=elsewhere).status_code == 403
    assert language_of(client) == "en-GB"
    assert client.post("/language", {"language": "fr", "next": "//example.org"}).url == "/"


def test_the_account_takes_a_choice_made_before_signing_in_to_its_other_browsers():
    user, here, there = User.objects.create_user("ann"), Client(), Client()
    there.force_login(user)
    assert language_of(there) == "en-GB"

    here.post("/language", {"language": "fr"})
    here.force_login(user)
    assert (language_of(here), language_of(there)) == ("fr", "fr")
    assert there.cookies["rouge_noir_language"].value == "fr"

    there.post("/language", {"language": "en-GB"})
    assert (language_of(here), language_of(there)) == ("en-GB", "en-GB")


def test_a_program_gets_english_whatever_its_account_chose_unless_it_asks(client):
    token = ApiToken.issue(User.objects.create_user("ann", language="fr"))

    def detail(**headers):
        headers["Authorization"] = f"Bearer {token}"
        response = client.post("/api/v1/games", {"deal": "x"}, "application/json", headers=headers)
        return response.json()["detail"]

    assert detail() == "“x” is not a deal number. Use digits, as in 12345."
    assert detail(**FRENCH).startswith("«\xa0x\xa0» n’est pas un numéro de donne.")


def test_django_brings_its_own_french(client):
    form = {"username": "Ann", "password1": "password"}

    assert "trop courant" in client.post("/accounts/signup/", form, headers=FRENCH).text


def test_spanish_says_tu_even_where_django_and_allauth_say_usted(client):
    client.post("/language", {"language": "es"})
    form = {"username": "Ann", "password1": "password", "email": "ann"}
    assert "Escribe una dirección" in client.post("/accounts/signup/", form).text

    client.force_login(User.objects.create_user("ann"))
    assert "Has cerrado sesión." in client.post("/accounts/logout/", follow=True).text


def test_a_page_loads_the_modules_of_its_own_language(client):
    def folders(**options):
        page = client.get("/play", **options).text
        return {*re.findall(r'"module(?:preload)?" \w+="/static/\w+/([\w-]+)/', page)}

    assert (folders(), folders(headers=FRENCH)) == ({"dist"}, {"dist-fr"})


def test_the_manifest_and_the_worker_take_their_language_from_their_address(client):
    manifest = client.get("/manifest.webmanifest?language=fr").json()

    assert (manifest["lang"], manifest["shortcuts"][0]["name"]) == ("fr", "Défi du jour")
    assert "/dist-fr/site/settings-dialog.js" in client.get("/service-worker.js?language=fr").text
    assert "-fr/" not in client.get("/service-worker.js?language=en-GB", headers=FRENCH).text


def test_a_refusal_is_worded_when_it_is_read():
    message = gettext_lazy("A message can be at most %(limit)s bytes.")
    refusal = Refused(words.filled(message, limit=words.number(4096)))

    assert str(refusal) == "A message can be at most 4,096 bytes."
    assert words.worded(refusal, "fr") == "Un message ne peut pas dépasser 4\u202f096 octets."


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en-gb", "1st 2nd 113th|3 May 2026|25%|a, b and c|There is a win in 1,200 moves."),
        ("fr", "1er 2e 113e|3 mai 2026|25 %|a, b et c|Il est possible de gagner en 1 200 coups."),
        ("de", "1. 2. 113.|3. Mai 2026|25 %|a, b und c|Es gibt einen Sieg in 1.200 Zügen."),
        ("es", "1.º 2.º 113.º|3 de mayo de 2026|25 %|a, b y c|Se puede ganar en 1.200 jugadas."),
    ],
)
def test_figures_are_written_as_the_language_writes_them(language, expected):
    win = ngettext_lazy(
        "There is a win in %(count)s move.", "There is a win in %(count)s moves.", "count"
    )
    with translation.override(language):
        places = " ".join(map(words.ordinal, (1, 2, 113)))
        parts = [places, words.day(date(2026, 5, 3)), words.percent(0.25), words.listed("abc")]
        shown = "|".join(map(str, [*parts, words.filled(win, count=1200)]))

    assert " ".join(shown.split()) == expected


@pytest.mark.parametrize(
    ("language", "day", "style", "shown"),
    [
        ("fr", 1, "long", "1er mai 2021"),
        ("fr", 1, "full", "samedi 1er mai 2021"),
        ("fr", 1, "MMMMd", "1er mai"),
        ("fr", 21, "long", "21 mai 2021"),
        ("en-gb", 1, "long", "1 May 2021"),
    ],
)
def test_the_first_of_a_month_takes_its_ordinal_in_french(language, day, style, shown):
    with translation.override(language):
        assert words.day(date(2021, 5, day), style) == shown
