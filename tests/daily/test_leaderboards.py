import random
from collections import Counter

import pytest

from games.accounts.models import User
from games.contests.contest import set_struck
from games.daily.attempts import create_attempt
from games.daily.days import Period, periods_of
from games.daily.leaderboards import leaderboard
from games.daily.results import best_results_of, results_of
from games.daily.scoring import recount
from games.play.models import Game
from tests.support.dailies import hold_challenge, post_result


def with_result(challenge, player, cards_home, moves=0, ms=0):
    """A result with no log, for figures that the test deals' lines do not reach."""
    attempt = create_attempt(challenge, player)
    Game.objects.filter(pk=attempt.game_id).update(
        status="resigned",
        finished_at=challenge.closes_at,
        cards_home=cards_home,
        score_moves=moves,
        score_ms=ms,
    )
    recount(player.pk)
    return attempt


def test_a_day_goes_by_cards_then_moves_then_time_and_ties_share_a_rank(clock, ann):
    results = {
        "slow": (50, 70, 9001),
        "twin1": (50, 70, 9000),
        "winner": (104, 300, 99_000),
        "wasteful": (50, 71, 1),
        "twin2": (50, 70, 9000),
    }
    for name, result in results.items():
        with_result(hold_challenge(), User.objects.create_user(name), *result)
    with_result(hold_challenge(), ann.user, 3, 4, 5)
    table = ann.table(limit=5)
    fields = ("rank", "player", "cards_home", "moves", "seconds")
    assert [tuple(entry[field] for field in fields) for entry in table["entries"]] == [
        (1, "winner", 104, 300, 99),
        (2, "twin1", 50, 70, 9),
        (2, "twin2", 50, 70, 9),
        (4, "slow", 50, 70, 9.001),
        (5, "wasteful", 50, 71, 0.001),
    ]
    assert (table["total"], table["me"]["rank"], table["me"]["percentile"]) == (6, 6, 16)
    bars = [tuple(bar.values()) for bar in table["histogram"] if bar["players"]]
    assert bars == [(0, 3, 1), (48, 51, 4), (104, 104, 1)]
    assert [entry["rank"] for entry in ann.table(offset=2, limit=2)["entries"]] == [2, 4]


def test_points_are_cards_home_plus_fifty_for_a_win_within_each_period(clock, ann):
    # Wednesday 4 March, then Monday, Sunday and the last day of February.
    for days_ago, cards_home in [(0, 104), (2, 1), (3, 2), (4, 3)]:
        post_result(hold_challenge(days_ago), ann.user, cards_home)
    totals = {
        key: [ann.table(key)["me"][field] for field in ("points", "cards_home", "wins", "days")]
        for key in ("2026-W10", "2026-W09", "2026-03", "2026-02", "all")
    }
    assert totals == {
        "2026-W10": [155, 105, 1, 2],
        "2026-W09": [5, 5, 0, 2],
        "2026-03": [157, 107, 1, 3],
        "2026-02": [3, 3, 0, 1],
        "all": [160, 110, 1, 4],
    }
    assert [result.cards_home for result in best_results_of(ann.user, 2)] == [104, 3]
    history = results_of(ann.user.daily_attempts.order_by("-challenge_id")[1:3])
    assert [(result.day.day, result.rank, result.players) for result in history] == [
        (2, 1, 1),
        (1, 1, 1),
    ]


def sorted_by_hand(results, period):
    """Each player's sort key, lowest best."""
    inside = [each for each in results if period.first <= each[0].challenge_id <= period.last]
    counted = [each for each in inside if each[0].player.is_active and not each[0].game.struck]
    if period.kind == "day":
        return {attempt.player: (-home, moves, ms) for attempt, home, moves, ms in counted}
    points = Counter()
    for attempt, home, *_ in counted:
        points[attempt.player] += home + 50 * (home == 104)
    return {player: (-total,) for player, total in points.items()}


@pytest.mark.parametrize("seed", range(2))
def test_every_page_and_rank_agrees_with_a_plain_sort_through_strikes_and_bans(clock, seed):
    chance = random.Random(seed)
    players = [User.objects.create_user(f"player{number}") for number in range(16)]
    days = [hold_challenge(days_ago) for days_ago in (0, 1, 4)]
    results = []
    for day in days:
        for player in chance.sample(players, 13):
            home = chance.choice([0, 5, 6, 104, 104])
            result = (home, home + chance.randrange(2), chance.randrange(2)) if home else (0, 0, 0)
            results.append((with_result(day, player, *result), *result))
    for _ in range(15):
        attempt, player = chance.choice(results)[0], chance.choice(players[:4])
        attempt.game.struck, player.is_active = not attempt.game.struck, not player.is_active
        set_struck(attempt.game, attempt.game.struck)
        player.save()

    for period in {period for day in days for period in periods_of(day.day)}:
        keys = sorted_by_hand(results, period)
        ranks = {who.username: 1 + sorted(keys.values()).index(key) for who, key in keys.items()}
        pages = [leaderboard(period, offset=offset, limit=3) for offset in range(0, 21, 3)]
        listed = [(entry.player, entry.rank) for page in pages for entry in page.entries]
        assert sorted(listed) == sorted(ranks.items())
        assert [rank for _, rank in listed] == sorted(ranks.values())
        assert {page.total for page in pages} == {len(keys)}
        for bar in pages[0].histogram:
            assert bar.players == sum(bar.low <= -key[0] <= bar.high for key in keys.values())
        for player in players[:6]:
            me = leaderboard(period, player, limit=1).me
            assert (me and me.rank) == ranks.get(player.username)


def test_an_empty_table_is_empty(clock):
    for key in ("2026-03-04", "2026-W10", "all"):
        table = leaderboard(Period.parse(key), offset=50)
        assert (table.total, table.entries, table.average) == (0, [], 0)
