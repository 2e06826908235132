from games.core.background import chore
from games.daily.challenges import find_challenge, reserve_deals, seal_finished_days
from games.daily.computers import order_missing_results
from games.daily.days import today


@chore(every=1)
def turn_the_day() -> None:
    try:
        find_challenge(today())
    finally:
        seal_finished_days()


chore(every=10)(reserve_deals)
chore(every=30)(order_missing_results)
