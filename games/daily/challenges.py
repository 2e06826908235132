"""Finding a day's challenge, and opening today's. Any number of processes may open it at once."""

from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import Min
from django.utils.translation import gettext_lazy as _

from games.computers.yardsticks import order_yardsticks
from games.contests import sealing
from games.core.errors import Forbidden, NotFound
from games.core.text import words
from games.core.text.words import filled
from games.daily.days import Period, require_begun, today
from games.daily.models import DAILY, Challenge, ReservedDeal
from games.play import pool
from games.play.models import Deal
from games.play.pool import NoDealReady
from games.solver import Difficulty


def challenge_on(day: date) -> Challenge:
    """Today's is opened if need be. A day that had none is refused."""
    if challenge := _stored(require_begun(day)):
        return challenge
    if day != today():
        raise NotFound(filled(_("There was no challenge on %(day)s."), day=words.day(day)))
    origin = {"mode": DAILY, "day": day.isoformat()}
    try:
        with transaction.atomic():
            return open_day(day, _take_reserved(origin) or pool.draw(origin, grade=Difficulty.EASY))
    except (IntegrityError, NoDealReady):
        # Another process got there first, and the rollback has put our deal back.
        if challenge := _stored(day):
            return challenge
        raise


def sealed_challenge_on(day: date) -> Challenge:
    challenge = challenge_on(day)
    if not challenge.is_sealed:
        secret = _("This deal is secret until it is sealed, at 02:00 UTC on %(day)s.")
        raise Forbidden(filled(secret, day=words.day(challenge.closes_at.date())))
    return challenge


def _stored(day: date) -> Challenge | None:
    return Challenge.objects.select_related("deal").filter(day=day).first()


def open_day(day: date, deal: Deal) -> Challenge:
    challenge = Challenge.objects.create(day=day, deal=deal, fingerprint=deal.fingerprint)
    sealing.hold(deal, DAILY, challenge.key)
    order_yardsticks(deal.pk)
    return challenge


def _take_reserved(origin: dict[str, str]) -> Deal | None:
    for reserved in ReservedDeal.objects.select_related("deal").order_by("deal_id"):
        taken, _ = ReservedDeal.objects.filter(deal=reserved.deal).delete()
        if taken:
            reserved.deal.origin = origin
            reserved.deal.save(update_fields=["origin"])
            return reserved.deal
    return None


def first_day() -> date:
    return Challenge.objects.aggregate(first=Min("day"))["first"] or today()


def neighbours(period: Period, first: date | None = None) -> list[Period | None]:
    """Give the periods before and after, as far back as the `first` challenge."""
    held = range((first or first_day()).toordinal(), today().toordinal() + 1)
    return [
        Period.around(date.fromordinal(day), period.kind) if day in held else None
        for day in (period.first.toordinal() - 1, period.last.toordinal() + 1)
    ]
