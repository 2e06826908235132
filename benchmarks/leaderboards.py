"""How quickly big leaderboards answer: python -m benchmarks.leaderboards [sqlite|postgresql]

A real server holds a year of results, and one client times whole HTTP requests. The tables are
filled with SQL: reading one touches no game or log, so none is made. Each period has
its three tables, and one account in ten is a program.
"""

import argparse
import statistics
import time
from datetime import timedelta

from django.db import connection, transaction

from benchmarks.server.stacks import STACKS, percentile, running_site
from games.accounts.models import ApiToken
from games.daily.days import Period, today
from games.daily.leaderboards import PAGE_SIZE, table_sizes
from games.daily.models import Standing, Tally
from games.daily.scoring import WIN_BONUS
from games.daily.tables import tables_of
from games.engine.cards import DECK_SIZE
from tests.support.site import Client

TARGET_MS = 50
REQUESTS = 60
PLAYERS, TODAY, YESTERDAY, IN_ALL = 300_000, 100_000, 10_000, 1_000_000
EARLIER_DAYS = 356

NUMBERS = """
    WITH RECURSIVE numbers (n) AS (
        SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count}
    )"""
USERS = """
    INSERT INTO accounts_user
        (id, username, name_key, password, email, is_superuser, is_staff, is_active, date_joined)
    SELECT n + 1, 'player' || n, 'key' || n, '', '', FALSE, FALSE, TRUE, '2020-01-01'
    FROM numbers"""
STANDINGS = "INSERT INTO daily_standing (period, player_id, score, wins, days, moves, ms, game_id)"
# A quarter win, which crowds one score: the worst case for a rank. Half of a day's players are
# regulars, who stay for up to a year, and the rest pass through.
ONE_DAY = """,
    results AS (
        SELECT n, (n + {salt}) * 2654435761 % 4294967291 AS luck FROM numbers
    ) {standings}
    SELECT '{day}', 1 + CASE WHEN n < {regulars} THEN n + {first_regular}
                        ELSE {first_casual} + (n + {salt}) % {casuals} END,
        CASE WHEN luck % 4 = 0 THEN {all_cards} ELSE luck / 4 % 100 * (luck / 400 % 100) / 100 END,
        CASE WHEN luck % 4 = 0 THEN 1 ELSE 0 END, 1, 120 + luck % 151, luck % 3600000, ''
    FROM results"""
TOTALS = """{standings}
    SELECT '{key}', player_id, SUM(score + {bonus} * wins), SUM(wins), COUNT(*), 0, 0, ''
    FROM daily_standing
    WHERE period LIKE '____-__-__' AND period >= '{first}' GROUP BY player_id"""
BY_KIND = """
    INSERT INTO daily_standing
        (period, player_id, score, wins, days, moves, ms, game_id, by_program)
    SELECT period || CASE WHEN player_id % 10 = 0 THEN ':programs' ELSE ':people' END,
        player_id, score, wins, days, moves, ms, game_id, player_id % 10 = 0
    FROM daily_standing WHERE id > {after}"""
TALLIES = """
    INSERT INTO daily_tally (period, score, players)
    SELECT period, score, COUNT(*) FROM daily_standing GROUP BY period, score"""
MOVES_TALLIES = """
    INSERT INTO daily_movestally (period, score, moves, players)
    SELECT period, score, moves, COUNT(*) FROM daily_standing
    WHERE moves > 0 GROUP BY period, score, moves"""


def execute(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def add_day(ago, count, players):
    first_casual = players // 5
    statement = (NUMBERS + ONE_DAY).format(
        standings=STANDINGS,
        count=count,
        first_regular=ago * players // 100_000,
        day=today() - timedelta(ago),
        regulars=count // 2,
        salt=ago * count,
        first_casual=first_casual,
        casuals=players - first_casual,
        all_cards=DECK_SIZE,
    )
    execute(statement)


def fill(scale):
    players = PLAYERS // scale
    if connection.vendor == "sqlite":
        execute("PRAGMA cache_size = -400000")
    else:
        # The references are right by construction, and checking each would double the set-up.
        execute("SET session_replication_role = replica")
    with transaction.atomic():
        execute(NUMBERS.format(count=players) + USERS)
        for ago in range(EARLIER_DAYS + 1, 1, -1):
            add_day(ago, (IN_ALL - TODAY - YESTERDAY) // EARLIER_DAYS // scale, players)
        add_day(1, YESTERDAY // scale, players)
        execute(BY_KIND.format(after=0))
        earlier = Standing.objects.latest("pk").pk
    if connection.vendor == "postgresql":
        # As autovacuum leaves a live site: the planner has not yet seen today's rows.
        execute("VACUUM ANALYZE")
    with transaction.atomic():
        add_day(0, TODAY // scale, players)
        for kind in ("month", "all"):
            period = Period.around(today(), kind)
            execute(TOTALS.format(standings=STANDINGS, bonus=WIN_BONUS, **period._asdict()))
        execute(BY_KIND.format(after=earlier))
        execute(TALLIES)
        execute(MOVES_TALLIES)


def slowest_to_rank(table):
    """The last of the players on the most common score."""
    crowded = Tally.objects.filter(period=table.key).latest("players")
    return Standing.objects.filter(period=table.key, score=crowded.score).latest("moves", "ms")


def timed(client, **query):
    """The median and the 95th percentile in milliseconds, and the last answer."""
    times = []
    for _ in range(REQUESTS):
        began = time.perf_counter()
        answer = client.get("/api/v1/daily/leaderboard", params={"limit": PAGE_SIZE, **query})
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times), percentile(times, 0.95), answer.raise_for_status().json()


def measure(site, label, table):
    """Prints a row. True if the top page and the player's own rank meet the target."""
    with site.database():
        total, mine = table_sizes([table.key])[table.key], slowest_to_rank(table)
        player = Client(site, mine.player, ApiToken.issue(mine.player))
        rows = Standing.objects.filter(period=table.key).values_list("score", "moves", "ms")
        rank = 1 + sum(
            (-score, *rest) < (-mine.score, mine.moves, mine.ms) for score, *rest in rows
        )
    query = {"period": table.period.key, "players": table.among.value}
    top = timed(site.visitor(), **query)
    own = timed(player, **query)
    deep = timed(site.visitor(), **query, offset=rank)
    assert own[2]["me"]["rank"] == rank, "The rank differs from a count of every row."
    figures = " | ".join(f"{median:.1f} / {slow:.1f}" for median, slow, _ in (top, own, deep))
    print(f"| {label} | {table.among} | {total:,} | {figures} |", flush=True)
    return max(top[1], own[1]) < TARGET_MS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stack", nargs="?", choices=STACKS, help="both if left out")
    parser.add_argument("--scale", type=int, default=1, help="divide every size by this")
    options = parser.parse_args()
    periods = {
        "A day": Period.around(today() - timedelta(1)),
        "A busy day": Period.around(today()),
        "The month": Period.around(today(), "month"),
        "All time": Period.around(today(), "all"),
    }
    met = []
    for stack in [options.stack] if options.stack else STACKS:
        with running_site(stack) as site:
            site.kill()
            with site.database():
                fill(options.scale)
                results = Standing.objects.exclude(moves=0).exclude(period__contains=":").count()
            site.start()
            print(f"\n{STACKS[stack]}, {results:,} results; median / p95 in ms\n")
            print("| Table | Players | Rows | Top page | With my rank | The page at my rank |")
            print("|---|---|--:|--:|--:|--:|")
            for label, period in periods.items():
                met += [measure(site, label, table) for table in tables_of(period)]
    print(f"\nTop page and my rank under {TARGET_MS} ms at p95: {'yes' if all(met) else 'NO'}")


if __name__ == "__main__":
    main()
