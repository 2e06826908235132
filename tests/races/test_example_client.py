import subprocess
import sys

from tests.support.programs import ROOT, eventually
from tests.support.races import column, post, seated, stock_only


def test_the_client_in_the_docs_runs_a_race(site):
    host, guest = site.person(), site.player()
    stock_only(site)
    race, _ = seated(host)
    command = [sys.executable, ROOT / "docs/race_client.py", site.url, guest.token, race]
    direct = {**site.environment, "no_proxy": "*", "NO_PROXY": "*"}

    def standings(field):
        return column(host.get(f"/api/v1/races/{race}").json(), field)

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=direct) as client:
        try:
            eventually(lambda: standings("connected").get(guest.name), "the client")
            assert standings("ready")[guest.name]
            assert standings("kind") == {host.name: "person", guest.name: "program"}
            post(host, f"/races/{race}/start")
            post(host, f"/races/{race}/leave")
            printed, _ = client.communicate(timeout=120)
        finally:
            client.kill()
    home = standings("cards_home")[guest.name]
    assert home > 0
    assert printed == f"1. {guest.name}: {home} home\n2. {host.name}: 0 home\n"
