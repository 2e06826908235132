"""How often the fair-play checks catch scripts, and how often they suspect honest players."""

import argparse
import time
from collections.abc import Iterable

from benchmarks.deal_runs import share
from benchmarks.fair_play import verdicts
from benchmarks.fair_play.games import Played, games_on
from benchmarks.fair_play.paces import PEOPLE, SCRIPTS, SLOWED_SCRIPTS
from benchmarks.fair_play.players import HINTS, HONEST
from games.fair_play import weighing
from games.solver import warm_up

REPORTED_DEALS = range(1001, 1081)


def show(title: str, outcomes: Iterable[bool]) -> None:
    counted = list(outcomes)
    print(f"  {title}: {share(sum(counted), len(counted))}")


def honest_games(players: dict[str, list[Played]]) -> list[Played]:
    return [game for name in HONEST for game in players[name]]


def report_pace(players: dict[str, list[Played]]) -> None:
    for name, ms in (SCRIPTS | SLOWED_SCRIPTS).items():
        timed = [(game, verdicts.by_a_script(game, ms)) for game in players[HINTS]]
        show(f"The hints, {name}, held", (verdicts.is_held(*each) for each in timed))
        show("  held or queued for pace", (verdicts.is_too_fast(*each) for each in timed))
    for name, ms in PEOPLE.items():
        timed = [(game, verdicts.by_a_person(game, ms)) for game in honest_games(players)]
        show(f"Honest, {name}, held", (verdicts.is_held(*each) for each in timed))
        show("  held or queued for pace", (verdicts.is_too_fast(*each) for each in timed))


def report_choices(players: dict[str, list[Played]]) -> None:
    alone, added_up = list[bool](), list[bool]()
    for name, games in players.items():
        agreed, choices = (sum(getattr(g.counts, n) for g in games) for n in ("agreed", "choices"))
        first = [verdicts.is_queued([game.counts]) for game in games]
        later = [verdicts.is_queued(career) for career in verdicts.careers(games)]
        show(f"{name} ({agreed / choices:.0%} hints), queued as a first game", first)
        show("  with earlier games added", later)
        if name == HINTS:
            wins = (game.counts for game in games if game.won)
            show("  its wins, as a first game", (verdicts.is_queued([counts]) for counts in wins))
        if name in HONEST:
            alone += first
            added_up += later
    show("All the honest, queued as a first game", alone)
    show("  with earlier games added", added_up)


def report_same_browser(players: dict[str, list[Played]]) -> None:
    for title, games, repeated in (
        (
            "Honest, after another on the browser",
            honest_games(players),
            verdicts.repeated_by_chance,
        ),
        ("A scout's line played again", players["level 3"], verdicts.repeated_by_a_scout),
    ):
        show(f"{title}, queued", (repeated(game) >= weighing.SAME_CHOICES for game in games))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    began = time.process_time()
    warm_up()
    for format_name, players in games_on(REPORTED_DEALS).items():
        print(format_name.capitalize())
        report_pace(players)
        report_choices(players)
        report_same_browser(players)
    print(f"{time.process_time() - began:.0f} s of CPU")


if __name__ == "__main__":
    main()
