import json
from urllib.parse import quote

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from games.accounts import limits
from games.accounts.models import FormerName, User
from games.accounts.names import is_reserved, name_key, plain_name
from games.moderation.models import Decision
from games.players.deletion import delete_account
from tests.support.accounts import PASSWORD, sign_in, sign_up, signed_in_as
from tests.support.dailies import hold_challenge, post_result

NAMES = [
    *("Hélène", "Łukasz", "Иван", "Mary O'Neill", "Νίκος", "李小龙", "佐々木 さくら", "김민준"),
    *("محمد علي", "ג'ורג'", "प्रिया", "สมศักดิ์", "Nguyễn Thị", "Gal·la", "Иван Smith", "İpek"),
    *("علی\u200cرضا", "क्\u200dष", "D'Acunto", "ʻIolani"),
]


def error_of(response):
    return response.context["form"].errors["username"][0]


@pytest.mark.django_db
@pytest.mark.parametrize("name", NAMES)
def test_a_name_signs_up_and_in_and_has_a_profile(client, name):
    assert sign_up(Client(), name).status_code == 302
    sign_in(client, name.upper())
    assert signed_in_as(client) == name
    assert client.get(f"/api/v1/players/{quote(name)}").json()["name"] == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Hélène", "HE\u0301LE\u0300NE"),
        ("Mary O'Neill", " mary\u00a0 o’neill"),
        ("O'Neill", "O\u02bcNeill"),
        ("Иван", "иВАН"),
        ("Иван", "ᴎʙaʜ"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("Strauß", "STRAUSS"),
        ("Ian", "IAN"),
        ("علی\u200cرضا", "علیرضا"),
        ("Bill", "Bi11"),
        ("Bob", "B0b"),
        ("Tom", "Torn"),
        ("Tom", "\u0422\u043e\u043c"),
        ("coco", "\u0441\u043e\u0441\u043e"),
        ("ANNA", "\u0391\u039d\u039d\u0391"),
        ("Ann", "A\u202en\u200dn\ufe0f"),
        ("Mia", "Mi\u0307a"),
    ],
)
def test_these_are_one_name(one, other):
    assert name_key(one) == name_key(other)


def test_these_are_not():
    names = [
        *NAMES,
        "Helene",
        "Lukasz",
        "Ivan",
        "Mary ONeill",
        *"abcdefghijklmnopqrstuvwxyz2345678",
    ]
    assert len(set(map(name_key, names))) == len(names)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("first", "second", "is_free"),
    [
        *[(*pair, True) for pair in (("Lisa", "Ilsa"), ("Ian", "Lan"), ("Ali", "All"))],
        *[(*pair, False) for pair in (("Ian", "lan"), ("Ian", "1an"), ("Alice", "aIice"))],
    ],
)
def test_only_a_capital_i_looks_like_an_l(first, second, is_free):
    for one, other in ((first, second), (second, first)):
        User.objects.all().delete()
        User.objects.create_user(one)
        assert (sign_up(Client(), other).status_code == 302) == is_free


@pytest.mark.parametrize("typed", ["\u200cعلی", "علی\u200c", "ع\u200dلی", "علی\u200c\u200c "])
def test_a_joiner_that_changes_no_letter_is_dropped(typed):
    assert plain_name(typed) == "علی"


@given(st.text(st.characters(categories=["Lu", "Ll", "Lo", "Nd"], max_codepoint=0x58F)))
def test_a_key_is_blind_to_case(name):
    assert name_key(name) == name_key(name.upper()) == name_key(name.lower())


@pytest.mark.django_db
@pytest.mark.parametrize(
    "name",
    [
        *("Ann\u3164", "\u3164", "An\u034fn", "\u0420aul", "abcאבג", "Ann \u0301", "e\u0301\u0301"),
        *("e\u0300\u0301\u0302\u0303\u0304", "a/b", "a%20b", 'a"b', "a\x1bb", "Ann 🃏", "\u02bc"),
    ],
)
def test_a_name_that_hides_or_breaks_something_is_refused(client, name):
    assert error_of(sign_up(client, name)).startswith(("A name can have", "That name has"))


@pytest.mark.parametrize(
    "name",
    [
        *("Adrnin", "R00T", "Rouge et Noir", "\u041c\u0415", "De1eted Player 0a1b2c3d4e"),
        *("Ghost of Ada", "Fantôme de Zoé", "Compte supprimé"),
        *("deleted_player_7", "Computer", "C0mputer level 3", "Ordinateur 2", "joueur supprime 1"),
        *("Gast", "Geist von Ada", "Gelöschtes Konto 7", "Invitado", "Maquina nivel 3"),
    ],
)
def test_reserved_names_are_compared_by_key(name):
    assert is_reserved(name)


@pytest.mark.django_db
def test_nobody_poses_as_a_deleted_player(client, ann):
    delete_account(ann)
    assert "reserved" in error_of(sign_up(client, "Deleted Player 1234"))
    for name in (ann.username, "deleted player 1234"):
        with pytest.raises(CommandError):
            call_command("token", name)
    assert sign_up(client, "Ann").status_code == 302


@pytest.mark.django_db
def test_the_database_holds_one_account_for_a_name(client):
    User.objects.create_user("Иван")
    assert error_of(sign_up(client, "иван")) == "That name is taken."
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username="ИВАН")])


def test_the_admin_renames_only_to_a_free_name(admin_client, ann):
    User.objects.create_user("Tom")
    address = f"/admin/accounts/user/{ann.pk}/change/"
    assert "That name is taken." in admin_client.post(address, {"username": "Torn"}).text
    admin_client.post(address, {"username": "Zoë  O’Hara"})
    assert User.objects.named("ZOË O'HARA").get().username == "Zoë O'Hara"


def test_the_admin_finds_games_by_a_name_with_spaces(admin_client):
    post_result(hold_challenge(), User.objects.create_user("Éva O'Neill"), 3)
    found = admin_client.get("/admin/play/game/", {"q": "éva o’neill"})
    assert found.context["cl"].result_count == 1


@pytest.mark.django_db
def test_a_command_does_not_take_a_look_alike_for_the_name_typed():
    User.objects.create_user("All", password=PASSWORD)
    with pytest.raises(CommandError, match="looks like All"):
        call_command("staff", "A11")


def test_guesses_count_against_every_spelling(client, ann):
    for _ in range(limits.GUESSES_AT_A_NAME_FROM_ONE_ADDRESS):
        sign_in(client, "Ann", "wrong")
    assert sign_in(client, "\u0410nn", "wrong").status_code == 429


@pytest.mark.django_db
def test_a_name_stays_text_in_pages_addresses_mail_and_files(client, settings, mailoutbox):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    sign_up(client, "Zoë O’Hara", email="zoe@example.org")
    assert "The player Zoë O'Hara gave" in mailoutbox[0].body
    page = client.get("/account").text
    assert "Signed in as Zoë O&#x27;Hara." in page
    assert "/players/Zoë" not in page
    assert "Zoë O&#x27;Hara</h1>" in client.get("/players/Zo%C3%AB%20O'Hara/", follow=True).text
    download = client.get("/account/data")
    assert download["Content-Disposition"].endswith("rouge-et-noir-Zo%C3%AB%20O%27Hara.json")
    assert json.loads(download.getvalue())["account"]["name"] == "Zoë O'Hara"
    confirmed = client.post("/account/delete", {"name": "ZOË O’HARA", "password": PASSWORD})
    assert confirmed.status_code == 302


@pytest.mark.django_db(transaction=True)
def test_old_names_that_now_look_alike_each_keep_their_account(client, admin_client):
    names, password = ["Tom", "Torn", "T0m", "Bill", "Bi11"], User.objects.get().password
    executor = MigrationExecutor(connection)
    old = executor.migrate([("accounts", "0003_user_language")]).apps.get_model("accounts", "User")
    for name in names:
        old.objects.create(username=name, password=password)
    call_command("migrate", verbosity=0)

    for name in names:
        browser = Client()
        sign_in(browser, name.upper(), "password")
        assert signed_in_as(browser) == name
        assert client.get(f"/api/v1/players/{name.lower()}").json()["name"] == name
    torn = User.objects.named("Torn").get()
    form = {"username": "Torn", "is_active": "on"}
    assert admin_client.post(f"/admin/accounts/user/{torn.pk}/change/", form).status_code == 302
    delete_account(User.objects.named("Tom").get())
    assert error_of(sign_up(client, "T0rn")) == "That name is taken."
    assert not User.objects.named("Tom").exists()


@pytest.mark.django_db(transaction=True)
def test_keys_that_took_i_for_l_are_made_again(client):
    before = [("accounts", "0006_user_settings"), ("moderation", "0001_initial")]
    lisa, ilsa, calm = (User.objects.create_user(name) for name in ("Lisa", "Ilsa", "Calm"))
    MigrationExecutor(connection).migrate(before)
    User.objects.filter(pk=lisa.pk).update(name_key="llsa")
    User.objects.filter(pk=ilsa.pk).update(name_key="llsa#ilsa")
    FormerName.objects.create(user=calm, name_key="lan")
    Decision.objects.create(kind="rename", staff=lisa, player=calm, old_name="Ian", new_name="Calm")
    call_command("migrate", verbosity=0)

    assert [User.objects.named(name).get() for name in ("L\u0456sa", "I1sa")] == [lisa, ilsa]
    assert [User.objects.is_taken(name) for name in ("LISA", "ian", "Lan")] == [True, True, False]
