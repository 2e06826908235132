from games.core.jobs.scheduler import chore
from games.fair_play.own_data import forget_old_marks_and_checks

chore(every=3600)(forget_old_marks_and_checks)
