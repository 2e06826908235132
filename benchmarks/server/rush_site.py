"""Hosts a site that is ready for the rush, until its input closes.

`rush` runs this file with a checkout first on the path, so each site is built and filled by its
own code. It may use only what every release's benchmarks have.
"""

import json
import sys

from benchmarks.server.evening import Evening
from benchmarks.server.players import Script, seat_players
from benchmarks.server.stacks import EVERYTHING_ON, running_site
from games.daily.models import Attempt

DAYS_PLAYED = 7

stack, arrivals, others = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
script = Script(opening=60)
# Everyone here has one address.
limits = dict.fromkeys(
    ("ROUGE_NOIR_SOCKETS_PER_ADDRESS", "ROUGE_NOIR_MOVES_PER_ADDRESS"), "9999999"
)
with running_site(stack, **EVERYTHING_ON, **limits) as site:
    evening = Evening(site)
    seated = seat_players(site, others, script, len(script.opening))
    facts = {
        "port": site.port,
        "pid": site.process.pid,
        "day": evening.today.key,
        "line": evening.line,
        "keys": evening.accounts(arrivals, days=DAYS_PLAYED),
        "others": [(each.game_id, each.session_key) for each in seated],
    }
    print(json.dumps(facts), flush=True)
    sys.stdin.read()
    with site.database():
        posted = Attempt.objects.filter(challenge=evening.today, game__status="resigned")
        assert posted.count() == arrivals
