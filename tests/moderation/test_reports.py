import json

from django.test import Client

from games.accounts.models import FormerName, User
from games.moderation import decisions, queue
from games.moderation.models import Decision, Report
from games.players.deletion import delete_account
from games.players.guests import forget_guest
from tests.support.accounts import PASSWORD, downloaded, own_data, sign_in_and_bring_guest
from tests.support.dailies import hold_challenge, post_result
from tests.support.guests import new_guest


def report(client, name, reason="play", **fields):
    return client.post(f"/players/{name}/report", {"reason": reason, **fields}, follow=True)


def test_a_report_counts_once_for_each_reporter(ann, bob, staff):
    assert "/players/ann/report" in bob.get("/players/ann").text
    assert "/players/ann/report" not in ann.get("/players/ann").text
    assert "Thank you." in report(bob, "ann", note="<b>too\r\n fast</b>").text
    assert "reported that already" in report(bob, "ANN").text
    report(new_guest(), "ann")
    page = staff.get("/moderation").text
    assert "2 reports of unfair play" in page
    assert "&lt;b&gt;too fast&lt;/b&gt;" in page
    assert queue.count_waiting() == 1


def test_a_new_name_can_be_reported_again(ann, bob, staff):
    report(bob, "ann", "name")
    decisions.rename(staff.user, ann.user, old="ann", new="Anna")
    assert "Thank you." in report(bob, "Anna", "name").text


def test_clearing_leaves_a_report_that_staff_have_not_seen(ann, bob, staff):
    report(bob, "ann")
    seen = {"reason": "play", "up_to": Report.objects.get().pk}
    report(new_guest(), "ann")
    for _ in range(2):
        page = staff.press(f"players/{ann.user.pk}/clear", **seen)
    assert "1 report of unfair play" in page
    assert 'class="notices' not in ann.get("/guide").text
    assert "2 reports of" in staff.press(f"decisions/{Decision.objects.get().pk}/undo")


def test_a_report_after_the_last_was_cleared_reaches_staff(ann, bob, staff):
    report(bob, "ann")
    staff.press(f"players/{ann.user.pk}/clear", reason="play", up_to=Report.objects.get().pk)
    assert "Thank you." in report(bob, "ann", note="She has done it again").text
    assert "reported that already" in report(bob, "ann").text
    assert "She has done it again" in staff.get("/moderation").text
    assert "2 reports of" in staff.press(f"decisions/{Decision.objects.get().pk}/undo")


def test_a_refused_report_says_why_and_keeps_the_note(ann, bob):
    assert Client().get("/players/ann/report").url.startswith("/accounts/login/")
    assert report(bob, "nobody").status_code == 404
    assert "cannot report yourself" in report(bob, "bob").text
    assert "Choose what is wrong." in report(bob, "ann", "").text
    page = report(bob, "ann", note="n" * 301).text
    assert "at most 300 characters" in page
    assert "n" * 301 in page
    assert not Report.objects.exists()


def test_reports_are_limited_for_each_reporter_and_each_address(settings, monkeypatch, ann, bob):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(queue, "REPORTS_A_DAY_FROM_ONE_ADDRESS", 11)
    names = [User.objects.create_user(f"player {letter}").username for letter in "abcdefghijk"]
    assert [report(bob, name).status_code for name in names] == [200] * 10 + [429]
    assert "10 reports a day" in report(bob, "ann").text
    assert [report(ann, name).status_code for name in names[:2]] == [200, 429]
    assert Report.objects.count() == 11


def test_the_download_has_reports_and_decisions_but_gives_no_reporter_away(ann, bob, staff):
    report(bob, "ann", "name", note="I sit next to her")
    decisions.rename(staff.user, ann.user, old="ann", new="Anna")
    download = downloaded(ann)
    hers, his = json.loads(download)["moderation"], own_data(bob)["moderation"]
    assert [each["reason"] for each in hers["reports_received"]] == ["name"]
    assert [(each["kind"], each["old_name"]) for each in hers["decisions"]] == [("rename", "ann")]
    assert not any(secret in download for secret in ("bob", "next to her", "Host"))
    assert [(each["about"], each["note"]) for each in his["reports_made"]] == [
        ("Anna", "I sit next to her")
    ]


def test_deleting_an_account_erases_its_names_and_notes_but_not_a_strike(held, ann, bob, staff):
    report(bob, "ann", "name", note="about her")
    report(ann, "bob", note="her words")
    decisions.rename(staff.user, ann.user, old="ann", new="Anna")
    struck = decisions.strike(staff.user, held)
    delete_account(User.objects.get(pk=ann.user.pk))
    assert list(Report.objects.values_list("player", "reporter", "note")) == [
        (bob.user.pk, None, "")
    ]
    assert (list(Decision.objects.all()), FormerName.objects.count()) == ([struck], 0)
    assert "Anna" not in staff.get("/moderation").text
    assert "Restored the result" in staff.press(f"decisions/{struck.pk}/undo")
    delete_account(staff.user)
    assert Decision.objects.count() == 2


def test_a_guest_who_signs_in_takes_their_strike_and_reports_along(clock, bob, staff):
    account, guest = User.objects.create_user("Cleo", password=PASSWORD), new_guest()
    decisions.strike(staff.user, post_result(hold_challenge(), guest.user, 2).game)
    report(bob, guest.user.username)
    sign_in_and_bring_guest(guest, "Cleo")
    assert Decision.objects.get().player == Report.objects.get().player == account


def test_a_guest_with_reports_can_be_forgotten(ann, staff):
    guest = new_guest()
    report(guest, "ann")
    report(ann, guest.user.username)
    forget_guest(guest.user)
    assert not User.objects.filter(pk=guest.user.pk).exists()
    assert "1 report of unfair play" in staff.get("/moderation").text


def test_a_guest_who_signs_in_keeps_the_reports_that_they_made(ann, bob):
    account, guest = User.objects.create_user("Cleo", password=PASSWORD), new_guest()
    queue.report(account, bob.user, "play", "as Cleo", address="192.0.2.1")
    for name, reason in (("ann", "play"), ("bob", "play"), ("bob", "name"), ("Cleo", "name")):
        report(guest, name, reason, note="as a guest")
    sign_in_and_bring_guest(guest, "Cleo")
    assert sorted(account.reports_made.values_list("player__username", "reason", "note")) == [
        ("ann", "play", "as a guest"),
        ("bob", "name", "as a guest"),
        ("bob", "play", "as Cleo"),
    ]
