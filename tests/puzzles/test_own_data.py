import io

import pytest
from django.core.management import CommandError, call_command

from games.players.deletion import delete_account
from games.puzzles.audit import puzzle_faults
from games.puzzles.models import Attempt, Puzzle, Puzzler
from tests.support.accounts import PASSWORD, own_data, sign_in_and_bring_guest, sign_up
from tests.support.guests import new_guest
from tests.support.puzzles import a_shipped, wrong_line

TURN, EMPTY, RUN = map(a_shipped, ("turn", "empty", "run"))


def test_the_profile_and_the_download_show_the_tries(ada, client):
    assert "Puzzle rating" not in client.get("/players/Ada").text
    ada.solve(TURN)
    rating = ada.give_up(RUN.id)["player"]

    profile = client.get("/api/v1/players/Ada").json()
    kept = own_data(ada.client)["puzzles"]

    assert "1 of 2 solved" in client.get("/players/Ada").text
    assert profile["puzzle_rating"] == kept["rating"] == rating
    assert profile["puzzle_rating_history"][-1]["rating"] == rating["rating"]
    assert [(each["puzzle"], each["moves"], each["solved"]) for each in kept["attempts"]] == [
        (TURN.id, TURN.solution.split(), True),
        (RUN.id, [], False),
    ]


def test_deleting_an_account_leaves_only_the_puzzles_rating(ada):
    ada.solve(TURN)

    delete_account(ada.user)

    assert not Attempt.objects.exists()
    assert not Puzzler.objects.exists()
    assert Puzzle.objects.get().matches == 1


def test_a_guest_who_keeps_the_account_keeps_the_rating(new_solver):
    guest = new_solver(client=new_guest())
    rating = guest.solve(TURN)["player"]

    sign_up(guest.client, "Merry Otter")

    guest.user.refresh_from_db()
    assert not guest.user.is_guest
    assert guest.next()["player"] == rating


def test_a_guest_who_signs_in_brings_first_tries_only(ada, new_solver):
    ada.user.set_password(PASSWORD)
    ada.give_up(TURN.id)
    ada.user.save()
    guest = new_solver(client=new_guest())
    guest.solve(TURN)
    guest.solve(EMPTY)

    sign_in_and_bring_guest(guest.client, "Ada")

    now = guest.look(TURN.id)
    assert not now["result"]["solved"]
    assert (now["player"]["tried"], now["player"]["solved"]) == (2, 1)
    assert Puzzler.objects.get().player == ada.user
    assert list(puzzle_faults()) == []


@pytest.mark.parametrize(
    ("model", "change", "fault"),
    [
        (Attempt, {"moves": " ".join(wrong_line(TURN))}, "not what its moves lead to"),
        (Attempt, {"moves": "deal"}, "cannot be played"),
        (Attempt, {"gain": 500}, "change of rating is wrong"),
        (Puzzler, {"points": 3000}, "not what their tries add up to"),
    ],
)
def test_the_audit_finds_a_changed_row(ada, model, change, fault):
    ada.solve(TURN)
    ada.next()
    assert list(puzzle_faults()) == []
    model.objects.filter(pk=model.objects.order_by("pk").first().pk).update(**change)
    output = io.StringIO()

    with pytest.raises(CommandError, match="Faults in puzzles"):
        call_command("audit", stdout=output)
    assert fault in output.getvalue()
