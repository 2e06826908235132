"""Clear, strike, ban and rename: each is recorded, told, harmless twice, and can be undone."""

import re

import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils.html import strip_tags

from games.accounts.models import User
from games.moderation import decisions, queue
from games.moderation.models import Decision
from tests.support.accounts import PASSWORD, sign_in, sign_up, signed_in_as
from tests.support.dailies import hold_challenge, post_result
from tests.support.guests import new_guest
from tests.support.play import seal

ALREADY = "dealt with already"


def people(viewer):
    return [row["player"] for row in viewer.table(players="people")["entries"]]


def record():
    rows = Decision.objects.order_by("pk").values_list("kind", "staff__username")
    return [f"{kind} by {name}" for kind, name in rows]


def undo_latest(staff):
    latest = Decision.objects.latest("pk")
    staff.press(f"decisions/{latest.pk}/undo")
    assert ALREADY in staff.press(f"decisions/{latest.pk}/undo")


def test_a_flag_shows_its_evidence_but_no_replay_until_the_deal_is_sealed(held, staff):
    page = staff.get("/moderation").text
    assert "80 separate moves" in page
    assert "1 case to moderate" in staff.get("/guide").text
    assert "No replay until the deal is sealed" in page
    assert not re.search(r"\bt\d+-[tfs]\d|/replay\b", page)
    assert held.deal.seed not in page
    assert staff.get(f"/games/{held.pk}/replay").status_code == 403
    seal(held.deal)
    assert f"/games/{held.pk}/replay" in staff.get("/moderation").text


def test_clearing_lets_a_held_result_in_and_undoing_holds_it_again(held, staff, ann, bob):
    assert people(bob) == ["bob"]
    assert "Nothing is waiting." in staff.press(f"games/{held.pk}/clear")
    assert ALREADY in staff.press(f"games/{held.pk}/clear")
    assert people(bob) == ["ann", "bob"]
    assert "It is no longer held." in ann.get("/guide").text
    assert "no longer held" not in bob.get("/guide").text
    undo_latest(staff)
    assert (people(bob), queue.count_waiting()) == (["bob"], 1)
    assert "is held again" in (page := ann.get("/guide").text)
    assert "no longer held" not in page
    assert record() == ["clear by Host", "reopen by Host"]
    page = strip_tags(staff.get("/moderation").text)
    assert "By Host, Wednesday, 4 March 2026 at 12:00 UTC" in page


def test_a_player_is_not_told_of_a_flag_that_changed_nothing(held, staff, ann):
    decisions.set_held(held, False)
    staff.press(f"games/{held.pk}/clear")
    assert record() == ["clear by Host"]
    assert 'class="notices' not in ann.get("/guide").text


def test_a_late_clear_does_not_undo_a_strike(held, staff, ann, bob):
    staff.press(f"games/{held.pk}/strike")
    assert ALREADY in staff.press(f"games/{held.pk}/strike")
    assert ALREADY in staff.press(f"games/{held.pk}/clear")
    assert [row["player"] for row in bob.table()["entries"]] == ["bob"]
    assert "Staff have struck your result" in ann.get("/guide").text
    undo_latest(staff)
    held.refresh_from_db()
    assert (held.struck, held.held, queue.count_waiting()) == (False, True, 1)
    assert record() == ["strike by Host", "restore by Host"]


def test_a_decision_is_shown_until_its_own_player_dismisses_it(held, staff, ann, bob):
    staff.press(f"games/{held.pk}/strike")
    dismiss = f"/account/decisions/{Decision.objects.get().pk}/dismiss"
    for stranger in (bob, Client()):
        stranger.post(dismiss)
    french = ann.get("/guide", headers={"Accept-Language": "fr"}).text
    assert "a invalidé votre résultat" in french
    assert ann.post(dismiss, {"next": "//elsewhere.example"}).url == "/"
    assert "Staff have struck" not in ann.get("/guide").text


def test_a_ban_is_told_to_the_browser_that_it_signs_out(held, staff, ann, bob):
    bob.post("/players/ann/report", {"reason": "play"})
    staff.press(f"players/{ann.user.pk}/ban")
    assert ALREADY in staff.press(f"players/{ann.user.pk}/ban")
    assert (signed_in_as(ann), queue.count_waiting()) == (None, 0)
    assert "Staff have banned the account" in ann.get("/guide").text
    assert "Lift the ban" in staff.get("/moderation?name=ANN").text
    undo_latest(staff)
    assert signed_in_as(ann) == "ann"
    assert "The ban on your account is lifted." in ann.get("/guide").text
    assert "1 report of unfair play" in (page := staff.get("/moderation").text)
    assert "80 separate moves" in page
    assert "Staff were left alone" in staff.press(f"players/{staff.user.pk}/ban")
    assert record() == ["ban by Host", "unban by Host"]


def test_a_ban_from_before_the_record_can_be_lifted(staff, ann):
    User.objects.filter(pk=ann.user.pk).update(is_active=False)
    staff.press(f"players/{ann.user.pk}/unban")
    assert (signed_in_as(ann), record()) == ("ann", ["unban by Host"])


def test_a_renamed_player_stays_signed_in_and_their_old_name_still_signs_in(held, staff, ann, bob):
    bob.user.set_password(PASSWORD)
    bob.user.save()
    bob.force_login(bob.user)
    ann.post("/players/bob/report", {"reason": "name"})
    for new in ("Calm  Heron ", "Bold Fox"):
        staff.press(f"players/{bob.user.pk}/rename", old="bob", new=new)
    assert (signed_in_as(bob), people(ann)) == ("Calm Heron", ["Calm Heron"])
    assert "from “bob” to “Calm Heron”" in bob.get("/guide").text
    assert not queue.open_reports()
    assert ann.get("/players/bob").status_code == 404
    assert "That name is taken." in sign_up(Client(), "BOB").text
    sign_in(elsewhere := Client(), "bob", "not the password")
    assert signed_in_as(elsewhere) is None
    sign_in(elsewhere, "bob")
    assert signed_in_as(elsewhere) == "Calm Heron"
    undo_latest(staff)
    assert (signed_in_as(bob), queue.open_reports().count()) == ("bob", 1)
    assert record() == ["rename by Host", "rename-back by Host"]


def test_renames_are_undone_latest_first(staff, ann):
    first = decisions.rename(staff.user, ann.user, old="ann", new="Second")
    second = decisions.rename(staff.user, ann.user, old="Second", new="Third")
    assert "renamed again since" in staff.press(f"decisions/{first.pk}/undo")
    for decision in (second, first):
        staff.press(f"decisions/{decision.pk}/undo")
    assert signed_in_as(ann) == "ann"


def test_a_renamed_guest_cannot_take_the_name_back(staff):
    guest = new_guest("Rude Otter")
    staff.press(f"players/{guest.user.pk}/rename", old="Rude Otter", new="Calm Otter")
    assert "That name is taken." in sign_up(guest, "Rude Otter").text


@pytest.mark.parametrize(
    ("new", "why"),
    [("B0B", "taken"), ("sh1t", "offend"), ("admin", "reserved"), ("a" * 31, "30"), ("\0", "Null")],
)
def test_a_bad_new_name_is_refused_with_the_reason(staff, ann, bob, new, why):
    page = staff.press(f"players/{ann.user.pk}/rename", old="ann", new=new)
    assert why in re.search(r'notice error">(.*?)<', page)[1]
    assert (signed_in_as(ann), record()) == ("ann", [])


def test_the_admin_makes_the_same_decisions(held, staff, ann, bob):
    attempt = {"_selected_action": [ann.user.daily_attempts.get().pk]}
    for action in ("strike", "strike", "restore"):
        staff.post("/admin/daily/attempt/", {"action": action, **attempt})
    for action in ("ban", "ban", "unban"):
        staff.post("/admin/accounts/user/", {"action": action, "_selected_action": [ann.user.pk]})
    staff.post(f"/admin/accounts/user/{bob.user.pk}/change/", {"username": "Robert"})
    kinds = [entry.removesuffix(" by Host") for entry in record()]
    assert kinds == ["strike", "restore", "ban", "unban", "rename", "ban"]
    assert User.objects.filter(username="Robert", is_active=False).exists()
    assert people(ann) == []


def test_only_staff_with_the_permission_may_look_or_act(held, ann, bob, new_player):
    helper = new_player("helper", is_staff=True)
    assert Client().get("/moderation").url.startswith("/accounts/login/")
    for client in (bob, helper):
        assert client.get("/moderation").status_code == 403
        assert client.post(f"/moderation/games/{held.pk}/clear").status_code == 403
        assert "/moderation" not in client.get("/guide").text
    helper.user.user_permissions.add(Permission.objects.get(codename="moderate"))
    assert helper.get(f"/moderation/games/{held.pk}/clear").status_code == 405
    helper.post(f"/moderation/games/{held.pk}/clear")
    assert record() == ["clear by helper"]


def test_odd_addresses_change_nothing(staff, ann):
    for path in ("games/nothing/strike", f"players/{10**30}/ban", "decisions/7/undo"):
        assert "no longer exists" in staff.press(path)
    for query in ("name=%00", "name=" + "x" * 999, f"player={10**30}", "page=x&record=-1"):
        assert "Nothing is waiting." in staff.get(f"/moderation?{query}").text


def test_two_staff_at_once_make_one_decision(at_once, new_player):
    one, other = (new_player(name, is_staff=True).user for name in ("one", "other"))
    player = new_player("ann").user
    game = post_result(hold_challenge(), player, 2).game
    for decide in (
        lambda staff: decisions.strike(staff, game),
        lambda staff: decisions.rename(staff, player, old="ann", new=f"{staff}s choice"),
        lambda staff: decisions.ban(staff, player),
        lambda staff: decisions.undo(staff, Decision.objects.get(kind="ban")),
    ):
        made = at_once(lambda act=decide: act(one), lambda act=decide: act(other))
        assert made.count(None) == 1
    assert Decision.objects.count() == 4
