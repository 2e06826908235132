import pytest

from games.coach.models import Job

pytestmark = pytest.mark.usefixtures("staffed")


def in_french(caller):
    french = caller()
    french.cookies["rouge_noir_language"] = "fr"
    return french


def test_a_shared_answer_holds_a_code_and_each_player_reads_their_own_language(caller, guest):
    english = guest.answer("/coach/hint", deal=1)["reason"]
    french = in_french(caller).send("/coach/hint", deal=1).json()["result"]["reason"]

    assert (english.split()[0], french.split()[0]) == ("Move", "Posez")
    assert Job.objects.get().result["reason"]["action"]["code"] == "card_onto"
