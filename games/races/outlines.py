"""What the lobby and a race's own page both say of a race."""

from ninja import Field, Schema

from games.contests.models import Format, Phase
from games.races import rematches
from games.races.models import Race
from games.solver import Difficulty


class Outline(Schema):
    id: str
    url: str
    title: str
    status: Phase
    host: str
    seats: int
    minutes: int
    rated: bool
    format: Format
    grade: Difficulty | None = Field(
        description="The wanted one until the start, then the one drawn: null until it is graded."
    )
    rematch_of: str | None
    awaited: list[str] = Field(description="Whom this rematch, or this race's rematch, waits for.")


def outline_of(race: Race) -> Outline:
    """Pass a race with its host, deal and rematch selected."""
    return Outline.model_validate(
        {
            "id": race.pk,
            "url": race.get_absolute_url(),
            "title": str(race),
            "status": race.status,
            "host": race.host.username,
            "seats": race.capacity,
            "minutes": race.minutes,
            "rated": race.rated,
            "format": race.format,
            "grade": (race.deal or race).grade or None,
            "rematch_of": race.follows_id,
            "awaited": rematches.awaited(getattr(race, "rematch", race)),
        }
    )
