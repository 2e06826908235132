import threading

import pytest

from games.core.jobs import scheduler
from tests.support.programs import eventually


@pytest.mark.django_db(transaction=True)
def test_a_slow_chore_holds_up_no_other_and_is_not_started_twice(monkeypatch):
    monkeypatch.setattr(scheduler, "_chores", [])
    stopping, slow_runs, quick_runs = threading.Event(), [], []

    @scheduler.chore(every=0)
    def slow():
        slow_runs.append(1)
        stopping.wait(30)

    @scheduler.chore(every=0)
    def quick():
        quick_runs.append(1)

    thread = threading.Thread(target=scheduler.run_chores, args=(stopping,))
    thread.start()
    try:
        eventually(lambda: len(quick_runs) >= 3, seconds=20)
        assert slow_runs == [1]
    finally:
        stopping.set()
        thread.join()
