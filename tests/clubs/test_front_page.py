from datetime import timedelta
from itertools import product

from django.utils import timezone

from games.clubs.front_page import clubs_and_tournaments
from games.play.models import Game
from games.tournaments.models import Tournament
from tests.support.clubs import club_of, finished_tournament
from tests.support.deals import stock_deal


def test_one_query_gives_my_clubs_and_what_waits_for_me(ann, bob, zoe, django_assert_num_queries):
    club, asking = club_of(ann, bob, name="b"), club_of(ann, bob, name="A")
    ann.do(f"/clubs/{asking.pk}", "patch", listed=True)
    finished_tournament(club, {bob.user: 1})
    zoe.do("/tournaments", name="Another's", club=club_of(zoe, listed=True).pk)
    tomorrow = (timezone.now() + timedelta(days=1)).isoformat()
    ann.do("/tournaments", name="Some day", club=club.pk)
    bob.do("/tournaments", name="Tomorrow", starts_at=tomorrow, weekly=True)
    now = ann.do("/tournaments", name="Now", club=club.pk, pace="open")["id"]
    stock_deal()
    ann.do(f"/tournaments/{now}/start-round")

    with django_assert_num_queries(1):
        clubs, waiting = clubs_and_tournaments(bob.user)
        assert [(each.pk, each.listing_asked) for each in clubs] == [
            (asking.pk, True),
            (club.pk, False),
        ]
        assert [(t.name, t.status, t.weekly, t.club and t.club.name) for t in waiting] == [
            ("Now", "running", False, "b"),
            ("Tomorrow", "waiting", True, None),
            ("Some day", "waiting", False, "b"),
        ]

    assert waiting[0].closes_at == Tournament.objects.get(pk=now).closes_at

    game = bob.do(f"/tournaments/{now}/begin")["game"]
    Game.objects.filter(pk=game).update(finished_at=timezone.now())
    assert [each.name for each in clubs_and_tournaments(bob.user)[1]] == ["Tomorrow", "Some day"]


def test_it_lists_the_same_tournaments_as_my_own_list(ann, bob, club):
    entries = [None, {}, {"left": True}, {"removed": True}]
    others = [club_of(ann, listed=listed) for listed in (True, False)]
    cases = product([None, club, *others], entries, [True, False], [True, False])
    for held_by, entry, organises, members_only in cases:
        event = Tournament.objects.create(
            club=held_by, members_only=members_only, round_count=1, minutes=5
        )
        if entry is not None:
            event.entrants.create(player=bob.user, **entry)
        event.organisers.set([bob.user if organises else ann.user])
        mine = [each["id"] for each in bob.read("/tournaments")["tournaments"]]
        assert [each.pk for each in clubs_and_tournaments(bob.user)[1]] == mine
        Tournament.objects.update(finished_at=timezone.now())
