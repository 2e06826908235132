"""Real servers, where the event loop makes the moves."""

from games.computers.models import Plan
from games.contests.audit import differences
from games.play.terms import to_ms
from tests.support.computers import seat_computer
from tests.support.dailies import hold_challenge
from tests.support.deals import stock_deal
from tests.support.programs import eventually

PACE_MS = 80


def test_two_processes_and_a_crash_double_and_lose_no_move(cluster):
    site = cluster[0]
    with site.database():
        hold_challenge()
        deal = stock_deal(1)
        games = [seat_computer(deal, level, pace_ms=PACE_MS) for level in (1, 2, 3)]
        eventually(games[0].actions.exists, "a first move")
        for process in cluster:
            process.kill()
    for process in cluster:
        process.start()
    with site.database():
        eventually(lambda: not Plan.objects.filter(game__in=games, pending=True).exists(), "ends")
        for game in games:
            began, line = to_ms(game.started_at), deal.solution.split()
            assert list(game.actions.order_by("seq").values_list("move", "at_ms")) == [
                (move, began + n * PACE_MS) for n, move in enumerate(line, 1)
            ]
            assert differences(game) == []
            assert game.status == "won"


def test_a_worker_plans_games_and_the_daily_even_with_the_coach_off(new_site):
    site = new_site(workers=True, ROUGE_NOIR_COACH_WORKERS="0")
    with site.database():
        # Its first moves are overdue, as when a new site's search is still being compiled.
        game = seat_computer(stock_deal(1, grade="hard"), 1, opens_in=-100)
        eventually(game.actions.exists, "a first move", 180)
        first = game.actions.get(seq=1)
        assert f"{first.elapsed_ms}:{first.move}" == Plan.objects.get(game=game).steps.split()[0]
        results = Plan.objects.filter(game=None, pending=False)
        eventually(lambda: results.count() == 5, "the daily's results", 180)
