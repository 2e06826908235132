"""Many games at once, written straight to a site's database."""

import itertools
import random
import secrets
from datetime import timedelta

from django.db import connection

from games.accounts.models import User
from games.contests.contest import RANKED
from games.core.db.queries import ROWS_AT_ONCE
from games.daily import scoring
from games.daily.days import start_of
from games.daily.models import DAILY, Attempt
from games.engine import Move, Position
from games.play import log
from games.play.models import Game
from games.play.practice import numbered_deal
from games.play.state import MOVE, PLAYING, RESIGN, Entry, GameState
from games.play.terms import now_ms, to_ms
from tests.support.deals import NUMBERED_WINS

PACE_MS = 4000


def states_along(start, line, began_ms, *, real_clock=True):
    """The opening, and the state after each move."""
    states = [GameState.opening(start)]
    for seq, move in enumerate(line, 1):
        clock = PACE_MS * (seq - (not real_clock))
        entry = Entry(
            seq, MOVE, str(Move.parse(move)), f"{seq:016}", began_ms + seq * PACE_MS, clock
        )
        states.append(states[-1].after(entry))
    return states


def store(games, logs):
    """Each game with its log, which is a list of rows without their game."""
    Game.objects.bulk_create(games, batch_size=500)
    rows = ((game.pk, *row) for game, logged in zip(games, logs, strict=True) for row in logged)
    if connection.vendor == "postgresql":
        _copy_actions(rows)
    else:
        while some := list(itertools.islice(rows, ROWS_AT_ONCE)):
            log.insert(some)


def _copy_actions(rows):
    columns = ", ".join(("game_id", *Entry._fields, *log.PROGRESS_COLUMNS))
    statement = f"COPY play_action ({columns}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row(row)


def rows_of(states):
    return [log.row_of("", state)[1:] for state in states[1:]]


def new_players(count):
    return User.objects.bulk_create(User(username=secrets.token_hex(8)) for _ in range(count))


def add_won_games(player, count):
    """Practice games. Gives the number of actions."""
    games, logs, began = [], [], now_ms() - 86_400_000
    for index, (number, line) in enumerate(NUMBERED_WINS.items()):
        states = states_along(Position.deal(number), line, began, real_clock=False)
        deal, moment = numbered_deal(number), player.date_joined - timedelta(days=2)
        terms = {"opens_at": moment, "started_at": moment, **log.result_of(states[-1])}
        share = len(range(index, count, len(NUMBERED_WINS)))
        games += [Game(player=player, deal=deal, **terms) for _ in range(share)]
        logs += [rows_of(states)] * share
    store(games, logs)
    return sum(map(len, logs))


def add_attempts(challenge, players, most_moves, *, resigned):
    """Each stops somewhere along the winning line. Gives the number of actions."""
    opens_at, chance = start_of(challenge.day), random.Random(1)
    line = challenge.deal.solution.split()[:most_moves]
    states = states_along(challenge.deal.opening_position(), line, to_ms(opens_at))
    rows, games, logs = rows_of(states), [], []
    terms = {"mode": DAILY, "contest": challenge.key, "deal": challenge.deal, **RANKED}
    terms |= {"opens_at": opens_at, "started_at": opens_at, "closes_at": challenge.closes_at}
    for player in players:
        state = states[chance.randrange(len(states))]
        logged, result = rows[: state.seq], {}
        if resigned:
            at_ms, clock = to_ms(opens_at) + (state.seq + 1) * PACE_MS, (state.seq + 1) * PACE_MS
            if state.status == PLAYING:
                state = state.after(Entry(state.seq + 1, RESIGN, "", "", at_ms, clock))
                logged.append(log.row_of("", state)[1:])
            result = log.result_of(state)
        games.append(Game(player=player, **terms, **result))
        logs.append(logged)
    store(games, logs)
    attempts = (Attempt(challenge=challenge, player=game.player, game=game) for game in games)
    Attempt.objects.bulk_create(attempts, batch_size=500)
    if connection.vendor == "postgresql":
        # It would have done this by itself, had the tables grown at a real pace.
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
    return sum(map(len, logs))


def count_results(players):
    for start in range(0, len(players), 500):
        scoring.recount_all([player.pk for player in players[start : start + 500]])


def steps_of(history):
    """Those that lead from its start to its position, read by undoing them."""
    steps = []
    while history.last_step:
        steps.append(history.last_step)
        history = history.undo()
    return steps[::-1]
