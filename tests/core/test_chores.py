import threading

import pytest

from games.core import background
from tests.support.programs import eventually


@pytest.mark.django_db(transaction=True)
def test_a_slow_chore_holds_up_no_other_and_is_not_started_twice(monkeypatch):
    monkeypatch.setattr(background, "_chores", [])
    stopping, slow_runs, quick_runs = threading.Event(), [], []

    @background.chore(every=0)
    def slow():
        slow_runs.append(1)
        stopping.wait(30)

    @background.chore(every=0)
    def quick():
        quick_runs.append(1)

    scheduler = threading.Thread(target=background.run_chores, args=(stopping,))
    scheduler.start()
    try:
        eventually(lambda: len(quick_runs) >= 3, seconds=20)
        assert slow_runs == [1]
    finally:
        stopping.set()
        scheduler.join()
