from functools import partial

from django.core.management import call_command

from games.accounts.models import User
from games.contests.contest import set_struck
from games.daily.attempts import start_attempt
from games.daily.challenges import challenge_on
from games.daily.chores import reserve_deals
from games.daily.days import Period, today
from games.daily.leaderboards import leaderboard
from games.daily.models import Attempt, ReservedDeal
from games.play.models import Deal, Game
from games.play.submitting import end_game
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import stock_deal


def test_two_simultaneous_starts_make_one_attempt_on_one_deal(at_once, clock):
    for index in range(4):
        stock_deal(index)
    ann, bob = (User.objects.create_user(name) for name in ("ann", "bob"))
    attempts = at_once(*[partial(start_attempt, player) for player in (ann, ann, ann, bob, bob)])
    assert len({attempt.game_id for attempt in attempts}) == Game.objects.count() == 2
    assert len({attempt.game.deal_id for attempt in attempts}) == 1
    assert Deal.objects.filter(in_pool=True).count() == 3, "the losers' deals went back"


def test_everyone_gets_the_day_when_there_is_only_one_deal(at_once, clock):
    deal = stock_deal()
    challenges = at_once(*[partial(challenge_on, today())] * 6)
    assert {challenge.deal for challenge in challenges} == {deal}


def test_reserving_and_opening_at_once_lose_no_deal(at_once, clock):
    for grade in ("easy", "medium", "hard") * 4:
        stock_deal(grade=grade)
    at_once(*[reserve_deals] * 4)
    assert ReservedDeal.objects.count() == 3
    at_once(*[partial(challenge_on, today())] * 4)
    assert ReservedDeal.objects.count() == 2
    assert Deal.objects.filter(in_pool=True).count() == 9


def test_finishes_strikes_and_bans_at_once_leave_the_tables_exact(at_once, clock):
    days = [hold_challenge(1), hold_challenge(0)]
    players = [User.objects.create_user(f"player{number}") for number in range(4)]
    for number, player in enumerate(players):
        for day in days:
            post_result(day, player, 1 + number % 2, resign=False)
    players[0].is_active = False
    at_once(
        *[partial(end_game, game.pk, "close") for game in Game.objects.select_related("deal")],
        players[0].save,
        partial(set_struck, Attempt.objects.get(challenge=days[0], player=players[1]).game, True),
    )
    table = leaderboard(Period.parse("all"))
    rows = {entry.player: (entry.rank, entry.points) for entry in table.entries}
    assert rows == {"player3": (1, 4), "player1": (2, 2), "player2": (2, 2)}
    assert table.total == 3
    call_command("audit")
