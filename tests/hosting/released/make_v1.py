"""How the `*-v1.*` files here were made. They stand for what hosts have stored: never remake them.

It ran in a checkout of release 8bc8c1a, with this file and tests/support/clock.py added:
`python -m tests.hosting.released.make_v1`.
"""

import contextlib
import json
import lzma
import os
import tarfile
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django
import time_machine

HERE = Path(__file__).parent
DATA, SCRATCH = Path(tempfile.mkdtemp()), Path(tempfile.mkdtemp())
os.environ.update(DJANGO_SETTINGS_MODULE="rouge_noir.settings", ROUGE_NOIR_DATA_DIR=str(DATA))
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402
from django.utils import timezone  # noqa: E402
from games.coach.desk import Desk  # noqa: E402
from games.play.stock import add_to_stock  # noqa: E402

from games import solver  # noqa: E402
from games.accounts.models import ApiToken, User  # noqa: E402
from games.coach import winnable  # noqa: E402
from games.coach.models import GradedDeal, Kind  # noqa: E402
from games.daily.attempts import set_struck  # noqa: E402
from games.daily.challenges import reserve_deals  # noqa: E402
from games.daily.models import Attempt, ReservedDeal  # noqa: E402
from games.engine import Position, new_seed, secret_deck  # noqa: E402
from games.play.models import Deal, Game  # noqa: E402
from games.races.models import Race  # noqa: E402
from tests.coach.known_games import LOSING_MOVES, LOST_DEAL  # noqa: E402
from tests.support.accounts import PASSWORD, submit  # noqa: E402
from tests.support.clock import clock_set_to  # noqa: E402
from tests.support.deals import NUMBERED_WINS, stock_deal  # noqa: E402
from tests.support.programs import eventually  # noqa: E402
from tests.support.races import post, seated  # noqa: E402
from tests.support.site import Client, Site  # noqa: E402

FIRST_DAY = datetime(2025, 3, 4, 12, tzinfo=UTC)
LAST_DAY = FIRST_DAY + timedelta(days=2)
NAMES = ["winner", "loser", "leaver", "struck", "importer", "departed"]
tokens, sessions, games = {}, {}, {}


@contextlib.contextmanager
def running(moment):
    static = {"ROUGE_NOIR_STATIC_DIR": str(SCRATCH / "static")}
    site = Site(DATA, ROUGE_NOIR_SECRET_KEY="", **static, **clock_set_to(moment, SCRATCH))
    with time_machine.travel(moment), contextlib.closing(site):
        yield site.start()


def client(site, name):
    return Client(site, User.objects.get(username=name), tokens[name])


def play(player, game_id, count=None, *, resign=False):
    """Follows the deal's winning line."""
    deal = Game.objects.get(pk=game_id).deal
    tab = player.game_socket(game_id)
    if tab.last["status"] == "waiting":
        tab.until(lambda state: state["status"] == "playing")
    tab.play(*(NUMBERED_WINS[deal.number] if deal.number else deal.solution.split())[:count])
    if resign:
        tab.act("resign")
    return tab


def first_day(site):
    for name in NAMES:
        browser = site.visitor()
        submit(browser, "/accounts/signup/", username=name, password1=PASSWORD)
        sessions[name] = browser.cookies["sessionid"]
        tokens[name] = ApiToken.issue(User.objects.get(username=name), "laptop")
    winner, loser, leaver, struck, importer, deleted = (client(site, name) for name in NAMES)
    stock_deal(0)
    while Deal.objects.count() < 10:
        if line := solver.quick_win(Position.from_deck(secret_deck(seed := new_seed()))):
            add_to_stock(seed, line, "hard")

    for player, count in (winner, None), (loser, 60), (struck, 80), (deleted, 40), (leaver, 30):
        games[f"daily of {player.name}"] = game = post(player, "/daily/attempt")["id"]
        play(player, game, count, resign=player in (loser, struck, deleted))
    set_struck(Attempt.objects.get(player=struck.user), True)

    race, seats = seated(winner, loser, deleted)
    post(winner, f"/races/{race}/start")
    play(loser, seats[1], 50, resign=True)
    play(deleted, seats[2], 20, resign=True)
    play(winner, seats[0])

    def match(player):
        return post(player, "/quick-match")["match"]

    eventually(lambda: [match(winner), match(loser)][0])
    seats = match(winner)["game"], match(loser)["game"]
    play(loser, seats[1], 25, resign=True)
    play(winner, seats[0], 70, resign=True)

    number, line = next(iter(NUMBERED_WINS.items()))
    play(winner, winner.new_game(deal=number))
    play(deleted, deleted.new_game(deal=number), 5)
    tab = play(loser, loser.new_game(deal=number), 12)
    tab.act("undo")
    tab.act("resign")
    games["in play"] = winner.new_game(deal=number)
    play(winner, games["in play"], 21).act("undo")
    games["rest of the line"] = line[20:]
    play(loser, watched := loser.new_game(deal=number), 8)
    games["live link"] = post(loser, f"/games/{watched}/watch")["url"]
    importer.new_game(deal=number, moves=line, seconds=400, aids=["hint"], import_key="won")
    importer.new_game(deal=number, moves=line[:9], seconds=30, import_key="begun")
    for index in 1, 2, 3:
        stock_deal(index)
    reserve_deals()


def last_day(site):
    winner, loser, leaver = (client(site, name) for name in NAMES[:3])
    first = f"/daily/days/{FIRST_DAY.date()}"
    eventually(lambda: winner.get(f"/api/v1{first}/solution").is_success)
    play(loser, post(loser, f"{first}/practice")["id"], 45, resign=True)
    play(loser, post(loser, f"/ghosts/{games['daily of winner']}/race")["id"], 35, resign=True)
    play(loser, post(loser, "/daily/attempt")["id"], 55, resign=True)
    play(leaver, post(leaver, "/daily/attempt")["id"], 10)

    lost = loser.new_game(deal=LOST_DEAL)
    tab = loser.game_socket(lost)
    tab.play(*LOSING_MOVES)
    tab.act("resign")
    (desk := Desk(Kind.REVIEW)).open()
    games["review"] = post(loser, f"/games/{lost}/coach/review")["id"]
    desk.answer_next()
    for difficulty in "easy", "medium", "hard":
        post(loser, f"/winnable-deals/{difficulty}")
    while not GradedDeal.objects.exclude(number="").exists():
        winnable.grade_one()

    browser = site.visitor()
    browser.cookies["sessionid"] = sessions.pop("departed")
    browser.get("/account/delete")
    submit(browser, "/account/delete", name="departed", password=PASSWORD)
    assert not User.objects.filter(username="departed").exists()
    games["waiting room"], _ = seated(winner, leaver, listed=True)
    reserve_deals()
    assert ReservedDeal.objects.exists()


def questions():
    """Who asks, and what."""
    periods = [FIRST_DAY.date(), LAST_DAY.date(), "2025-W10", "2025-03", "all"]
    public = ["/daily", "/races", "/ratings", "/ghosts", f"/coach/jobs/{games['review']}"]
    public += [f"/daily/leaderboard?period={period}" for period in periods]
    public += [f"/daily/days/{day}{part}" for day in periods[:2] for part in ("", "/solution")]
    public += [f"/races/{race.pk}" for race in Race.objects.all()]
    public += [f"/players/{name}{part}" for name in NAMES for part in ("", "/games")]
    public += [f"/ghosts/{games['daily of winner']}"]
    yield from ((who, f"/api/v1{path}") for who in ("", "loser") for path in public)
    yield from ((name, "/api/v1/games") for name in NAMES)
    yield from ((name, "/account/data") for name in ("loser", "importer"))
    for game in Game.objects.all():
        owner = game.player.username if game.player.username in NAMES else ""
        yield "", f"/api/v1/games/{game.pk}"
        for part in "", "/replay", "/record", "/watch":
            yield owner, f"/api/v1/games/{game.pk}{part}"


def answers(site):
    found, visitor = {}, site.visitor()
    for who, path in questions():
        headers = {"Authorization": f"Bearer {tokens[who]}"} if who else {}
        if not path.startswith("/api/"):
            headers = {"Cookie": f"sessionid={sessions[who]}"}
        answer = visitor.get(path, headers=headers)
        visitor.cookies.clear()
        found[f"{who} {path}"] = {"status": answer.status_code}
        if answer.is_success:
            is_json = "json" in answer.headers["Content-Type"]
            found[f"{who} {path}"]["body"] = answer.json() if is_json else answer.text
    return found


def steady(early, late):
    """Without the fields that change as time passes."""
    if isinstance(early, list):
        return [steady(*pair) for pair in zip(early, late, strict=True)]
    if not isinstance(early, dict):
        return early
    kept = [key for key in early if isinstance(early[key], dict | list) or early[key] == late[key]]
    return {key: steady(early[key], late[key]) for key in kept}


with running(FIRST_DAY) as site:
    first_day(site)
with running(LAST_DAY) as site:
    last_day(site)
    site.run("backup", SCRATCH / "backup", check=True)
    early, moment = answers(site), timezone.now()
    time.sleep(1)

# The server was killed, as by a power cut, so the newest commits are in the -wal file alone.
with tarfile.open(HERE / "data-v1.tar.xz", "w:xz") as archive:
    for file in DATA.iterdir():
        if file.suffix != ".log":
            entry = tarfile.TarInfo(file.name)
            entry.size, entry.mode = file.stat().st_size, 0o600
            with file.open("rb") as content:
                archive.addfile(entry, content)
connection.close()
(HERE / "backup-v1.sqlite3.xz").write_bytes(lzma.compress((SCRATCH / "backup").read_bytes()))

with running(moment + timedelta(minutes=6)) as site:
    recorded = json.dumps(steady(early, answers(site)))
(HERE / "answers-v1.json.xz").write_bytes(lzma.compress(recorded.encode()))
facts = {
    "moment": moment.isoformat(),
    "secret_key": settings.SECRET_KEY,
    "password": PASSWORD,
    "tokens": tokens,
    "sessions": sessions,
    "in_play": {"id": games["in play"], "wins_by": " ".join(games["rest of the line"])},
    "live_link": games["live link"],
    "waiting_room": games["waiting room"],
    "stocked": [deal.fingerprint for deal in Deal.objects.filter(in_stock=True)],
    "reserved": [each.deal.fingerprint for each in ReservedDeal.objects.order_by("deal")],
    "graded": dict(GradedDeal.objects.exclude(number="").values_list("difficulty", "number")),
}
(HERE / "facts-v1.json").write_text(json.dumps(facts, indent=2) + "\n")
