import subprocess
import sys

from games.core import workers
from tests.support.programs import ROOT

WORKER = """
from django.conf import settings
settings.configure(CHANNEL_LAYERS={})
from games.core import workers
print("noise at start-up", flush=True)
workers.send_notices_to_parent()
print("noise at work", flush=True)
workers.hub.publish_from_thread("game:one", 7)
"""


def test_a_workers_notices_reach_its_parent_without_redis(monkeypatch):
    heard = []
    monkeypatch.setattr(workers.hub, "publish_from_thread", lambda *notice: heard.append(notice))
    with subprocess.Popen(
        [sys.executable, "-c", WORKER], stdout=subprocess.PIPE, cwd=ROOT
    ) as child:
        workers.pass_notices_on(child.stdout)
    assert heard == [("game:one", 7)]
