"""Listing a club shows its members to everyone, so each of them must agree to it."""

from django.db import transaction
from django.db.models import QuerySet

from games.accounts.models import User
from games.clubs.access import locked
from games.clubs.models import Club, Membership
from games.tournaments.models import Entrant


def awaited(club: Club) -> QuerySet[Membership]:
    return club.members().filter(agrees_to_listing=False)


@transaction.atomic
def answer(club: Club, player: User, *, agrees: bool) -> Club:
    """One refusal ends the request. An answer that comes too late changes nothing."""
    club = locked(club)
    if club.listing_asked and club.members().filter(player=player).update(agrees_to_listing=agrees):
        club.listing_asked = agrees
        club.save(update_fields=["listing_asked"])
        list_if_agreed(club)
    return club


def list_if_agreed(club: Club) -> None:
    """Call it with the club locked, whenever the last who had to agree may have done so or gone."""
    if club.listing_asked and not awaited(club).exists():
        club.listed, club.listing_asked = True, False
        club.save(update_fields=["listed", "listing_asked"])
        # Those who have left cannot be asked.
        entrants = Entrant.objects.filter(tournament__club=club)
        gone = entrants.exclude(player__in=club.memberships.values("player"))
        club.tournaments.filter(pk__in=gone.values("tournament")).update(members_only=True)
