"""Work that an older release queued is done, and the answers that it stored can be read."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.accounts.models import User
from games.coach.models import Job
from games.computers.models import Plan
from games.engine import numbered_deck
from games.engine.cards import format_cards
from games.fair_play.models import Check
from games.play.practice import numbered_deal, start_practice
from games.puzzles.models import Puzzle, Puzzler
from tests.support.play import act
from tests.support.programs import eventually
from tests.support.puzzles import a_shipped

BEFORE = [
    ("coach", "0006_judge_again"),
    ("computers", "0001_initial"),
    ("puzzles", "0001_initial"),
]
ACE_GONE = "A foundation needs the A♣ to start, and the last one has left in a run."


def test_waiting_work_and_english_answers_survive(new_site):
    site, chance = new_site(ROUGE_NOIR_STOCK_SIZE="1"), a_shipped("turn")
    site.kill()
    with site.database():
        ada = User.objects.create_user("ada")
        game = start_practice(ada, numbered_deal(chance.deal), chance.prefix.split())
        act(game.pk, "resign")
        Check.objects.create(game=game, attempts=1)
        Puzzler.objects.create(player=ada)
        executor = MigrationExecutor(connection)
        executor.migrate(BEFORE)
        old = executor.loader.project_state(BEFORE).apps
        old.get_model("puzzles", "Puzzler").objects.update(search_due=True)
        plans, jobs = (old.get_model(name).objects for name in ("computers.Plan", "coach.Job"))
        plans.create(deal_id=game.deal_id, level=1)
        plans.create(deal_id=game.deal_id, level=2, steps="5:resign", pending=False)
        deal = {"rules": "standard-1", "deck": format_cards(numbered_deck(1)), "solver_version": 1}
        review = dict.fromkeys(["last_winnable", "mistake"]) | {"progress": 1, "line": []}
        review |= {"verdicts": ["lost"], "first_lost": 0, "why_lost": ACE_GONE}
        queued = jobs.create(kind="hint", **deal)
        running = jobs.create(kind="outlook", status="running", attempts=1, seconds=5, **deal)
        stored = jobs.create(kind="review", status="done", kept=True, result=review, **deal)
        failed = jobs.create(kind="hint", status="failed", error="The coach stopped.", **deal)
        jobs.update(seen_at=timezone.now(), kept=True)
    site.workers = True
    guest = site.start().visitor()

    def state(job, language="en"):
        headers = {"Cookie": f"rouge_noir_language={language}"}
        return guest.get(f"/api/v1/coach/jobs/{job.pk}", headers=headers).json()

    with site.database():
        for model in (Job, Plan, Check):
            eventually(lambda m=model: not m.objects.exclude(due_at=None).exists(), model, 120)
        eventually(Puzzle.objects.filter(game=game).exists, "the puzzle")
        assert Check.objects.get().choices
        plans = Plan.objects.filter(deal=game.deal_id).order_by("level")
        assert list(plans.values_list("pending", "attempts")) == [(False, 1), (False, 0)]
        assert not Job.objects.filter(pk=failed.pk).exists()
    assert state(queued)["result"]["move"]
    assert state(running)["result"]["verdict"] == "winnable"
    assert state(stored)["result"]["why_lost"] == ACE_GONE
    assert "l’as de ♣" in state(stored, "fr")["result"]["why_lost"]
