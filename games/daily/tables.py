"""Each period has three tables: the people's, the programs' and everyone's."""

from typing import NamedTuple

from games.daily.days import Period
from games.play.kinds import Among, own_table
from games.play.models import Game


class Table(NamedTuple):
    period: Period
    among: Among

    @staticmethod
    def parse(key: str) -> "Table":
        period, _, among = key.partition(":")
        return Table(Period.parse(period), Among(among or Among.ALL))

    @property
    def key(self) -> str:
        return table_key(self.period.key, self.among)

    @property
    def places_guests(self) -> bool:
        """Whether a guest is told where their result would stand in it."""
        return self.period.kind == "day" and self.among != Among.PROGRAMS


def table_key(period_key: str, among: Among) -> str:
    """Under which its rows are stored, such as `2026-05:people`. Everyone's is the period's own."""
    return period_key if among == Among.ALL else f"{period_key}:{among}"


def table_of(game: Game) -> str:
    """The key of the table that gives an attempt its place."""
    return table_key(game.contest, own_table(game.by_program))


def tables_of(period: Period) -> list[Table]:
    return [Table(period, among) for among in Among]
