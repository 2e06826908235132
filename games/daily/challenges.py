"""Finding a day's challenge, and opening today's. Any number of processes may open it at once."""

from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import Min
from django.utils.translation import gettext_lazy as _

from games.computers.yardsticks import order_yardsticks
from games.contests import sealing
from games.core import site_days
from games.core.errors import Forbidden, NotFound
from games.core.text import words
from games.core.text.words import filled
from games.daily.days import ONE_DAY, Period, require_begun, start_of, today
from games.daily.models import DAILY, Challenge, ReservedDeal
from games.play import pool
from games.play.models import Deal
from games.play.pool import NoDealReady


def challenge_on(day: date) -> Challenge:
    """Today's is opened if need be. A day that had none is refused."""
    if challenge := _stored(require_begun(day)):
        return challenge
    if day != today():
        raise NotFound(filled(_("There was no challenge on %(day)s."), day=words.day(day)))
    return open_today()


def open_today() -> Challenge:
    """The published days are read afresh, since another time zone may have set their hours."""
    try:
        with transaction.atomic():
            Challenge.objects.select_for_update(no_key=True).order_by("-day").first()
            read_published_days()
            day = today()
            return _stored(day) or open_day(day, _draw_for(day))
    except (IntegrityError, NoDealReady):
        # A site's first day has no row to lock. The loser's rollback has put its deal back.
        if challenge := _stored(today()):
            return challenge
        raise


def read_published_days() -> None:
    rows = Challenge.objects.values_list(*site_days.SiteDay._fields)
    site_days.set_published(map(site_days.SiteDay._make, rows))


def sealed_challenge_on(day: date) -> Challenge:
    challenge = challenge_on(day)
    if not challenge.is_sealed:
        secret = _("This deal is secret until it is sealed, on %(moment)s.")
        raise Forbidden(filled(secret, moment=words.moment(challenge.closes_at)))
    return challenge


def _stored(day: date) -> Challenge | None:
    return Challenge.objects.select_related("deal").filter(day=day).first()


def open_day(day: date, deal: Deal) -> Challenge:
    ends_at = start_of(day + ONE_DAY)
    hours = {"opens_at": start_of(day), "ends_at": ends_at, "next_day": site_days.date_of(ends_at)}
    challenge = Challenge.objects.create(day=day, deal=deal, fingerprint=deal.fingerprint, **hours)
    transaction.on_commit(read_published_days)
    sealing.hold(deal, DAILY, challenge.key)
    order_yardsticks(deal.pk)
    return challenge


def _draw_for(day: date) -> Deal:
    """The reserve comes first if it has the day's grade, or if races have emptied the pool."""
    origin, grade = {"mode": DAILY, "day": day.isoformat()}, pool.grade_of_day(day)
    reserve = ReservedDeal.objects.select_related("deal").order_by("deal_id")
    spare = () if pool.secret_deals().exists() else reserve
    for reserved in (*reserve.filter(deal__grade=grade), *spare):
        taken, _ = ReservedDeal.objects.filter(deal=reserved.deal).delete()
        if taken:
            reserved.deal.origin = origin
            reserved.deal.save(update_fields=["origin"])
            return reserved.deal
    return pool.draw(origin, grade=grade)


def first_day() -> date:
    return Challenge.objects.aggregate(first=Min("day"))["first"] or today()


def neighbours(period: Period, first: date | None = None) -> list[Period | None]:
    """Give the periods before and after, as far back as the `first` challenge."""
    held = range((first or first_day()).toordinal(), today().toordinal() + 1)
    return [
        Period.around(date.fromordinal(day), period.kind) if day in held else None
        for day in (period.first.toordinal() - 1, period.last.toordinal() + 1)
    ]
