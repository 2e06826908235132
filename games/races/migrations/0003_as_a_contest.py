from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Substr

GHOST_PAGES = "/races/ghost/"
ID_LENGTH = 14
COUNTDOWN = timedelta(seconds=5)


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    games, seats = rows("play.Game"), rows("races.Seat")
    own_race = Subquery(seats.filter(game=OuterRef("pk")).values("race"))
    games.filter(pk__in=seats.values("game")).update(contest=own_race)
    unlisted = seats.filter(race__listed=False, race__rated=False)
    games.filter(pk__in=unlisted.values("game")).update(private=True)
    games.filter(page__startswith=GHOST_PAGES).update(
        mode="ghost", contest=Substr("page", len(GHOST_PAGES) + 1, ID_LENGTH)
    )
    dealt = rows("races.Race").exclude(deal=None)
    for pk, deal_id, rated, opens_at, sealed_at in dealt.values_list(
        "pk", "deal", "rated", "opens_at", "deal__sealed_at"
    ):
        origin = {"mode": "race", "day": (opens_at - COUNTDOWN).date().isoformat(), "rated": rated}
        rows("play.Deal").filter(pk=deal_id).update(origin=origin)
        if sealed_at is None:
            rows("contests.Hold").create(deal_id=deal_id, mode="race", contest=pk)


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0002_shared_deals"),
        ("contests", "0001_initial"),
        ("play", "0003_fill_terms"),
    ]
    operations = [migrations.RunPython(fill)]
