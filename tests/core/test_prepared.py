import re
from datetime import timedelta

import pytest
from django.db.models import Count
from django.utils import timezone

from games.accounts.models import User
from games.core.db.prepared import CannotPrepare, prepared
from games.play.kinds import Among, results_among
from games.play.models import Game
from games.play.practice import numbered_deal
from tests.support.programs import ROOT

pytestmark = pytest.mark.django_db


@pytest.fixture
def players():
    ann, bob = (User.objects.create_user(name) for name in ("ann", "bob"))
    for player, program in ((ann, False), (ann, True), (bob, False)):
        player.games.create(deal=numbered_deal(1), by_program=program)
    return ann, bob


def test_each_call_reads_its_own_rows_as_they_are_now_from_sql_written_once(players):
    ann, bob = players
    written = []

    def games(player_id, among):
        written.append(among)
        found = Game.objects.filter(results_among(among), player=player_id)
        return found.select_related("deal").order_by("pk")

    quick = prepared(games)

    def fields(rows):
        return [(each.pk, each.created_at, each.by_program, each.deal.origin) for each in rows]

    for among in Among:
        assert [fields(quick(each.pk, among)) for each in players] == [
            fields(games(each.pk, among)) for each in players
        ]
    written.clear()
    ann.games.update(player=bob)
    assert [len(quick(each.pk, Among.ALL)) for each in players] == [0, 3]
    assert written == []


@pytest.mark.parametrize(
    "shape",
    [
        lambda rows: rows.values("username", "date_joined", "is_active"),
        lambda rows: rows.values_list("username", "date_joined"),
        lambda rows: rows.values_list("username", "is_active", named=True),
        lambda rows: rows.values_list("date_joined", flat=True),
        lambda rows: rows.annotate(played=Count("games")).values_list("played"),
    ],
)
@pytest.mark.parametrize("names", [[], ["ann"], ["bob", "ann", "100%s'"], ["bob"] * 60])
def test_rows_are_those_of_the_orm(players, shape, names):
    def build(names, day):
        found = User.objects.filter(username__in=names, date_joined__date__gte=day)
        return shape(found.order_by("pk"))

    day = (timezone.now() - timedelta(hours=1)).date()
    assert prepared(build)(names, day) == list(build(names, day))


@pytest.mark.parametrize(
    "build",
    [
        lambda number: User.objects.filter(pk=number + 1),
        lambda number: User.objects.all()[:number],
        lambda number: User.objects.filter(is_active=number == 1),
        lambda number: User.objects.filter(pk=number, date_joined__lt=timezone.now()),
    ],
)
def test_a_query_that_would_keep_a_stale_value_is_refused(build):
    with pytest.raises(CannotPrepare, match="must filter by its arguments"):
        prepared(build)(1)


def test_at_most_ten_queries_are_prepared():
    sources = [path.read_text() for path in (ROOT / "games").rglob("*.py")]
    assert sum(len(re.findall(r"^@prepared|= prepared\(", each, re.M)) for each in sources) <= 10
