from types import SimpleNamespace

from games import solver
from games.engine import Move
from games.play import workers
from games.play.models import Deal


def test_the_worker_gives_way_only_once_a_fresh_install_has_its_first_deals(db, monkeypatch):
    steps = []

    def quick_win(_position):
        steps.append("quick")
        return [Move.parse("deal")]

    monkeypatch.setattr(solver, "quick_win", quick_win)
    monkeypatch.setattr(solver, "solve", lambda *_: SimpleNamespace(moves=[Move.parse("deal")]))
    monkeypatch.setattr(workers, "give_way", lambda: steps.append("give way"))
    for _ in range(3):
        assert workers.tend_stock()
    assert (steps, Deal.objects.count()) == (["quick", "quick", "give way"], 3)
