from games.accounts.player_data import register_all
from games.contests.contest import all_contests

register_all(all_contests())
