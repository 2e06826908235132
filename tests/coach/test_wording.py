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


def test_a_row_with_english_sentences_reads_in_any_language(caller, guest):
    asked = guest.send("/coach/hint", deal=1)
    sentence = "Send the A♥ home to start a foundation."
    error = "The coach stopped each time that it tried this game, and has given up on it."
    Job.objects.update(status="done", result={"move": "t1-f3", "reason": sentence}, error=error)
    english, french = guest.job(asked), in_french(caller).job(asked)

    assert (english["result"]["reason"], english["error"]) == (sentence, error)
    assert french["result"]["reason"] == "Montez l’as de ♥ pour commencer une fondation."
    assert french["error"].startswith("Le coach")
