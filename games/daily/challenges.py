"""Opening and sealing days. Any number of processes may do either at once."""

import contextlib
from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.computers.yardsticks import all_yardsticks, order_yardsticks
from games.contests import sealing
from games.core.errors import Forbidden, NotFound
from games.core.text import words
from games.core.text.words import filled
from games.daily.days import GRACE, require_begun, today
from games.daily.models import DAILY, Challenge, ReservedDeal
from games.play import pool
from games.play.models import Deal
from games.play.pool import NoDealReady
from games.solver import Difficulty

RESERVED_DAYS = 3
LEFT_FOR_RACES = 4
"""The reserve takes nothing from a pool this small."""


def find_challenge(day: date) -> Challenge | None:
    """Today's is opened if need be. None if the day had none, or no deal is ready yet."""
    if require_begun(day) == today():
        with contextlib.suppress(NoDealReady):
            return _opened(day)
    return _stored(day)


def challenge_on(day: date) -> Challenge:
    if require_begun(day) == today():
        return _opened(day)
    if challenge := _stored(day):
        return challenge
    raise NotFound(filled(_("There was no challenge on %(day)s."), day=words.day(day)))


def sealed_challenge_on(day: date) -> Challenge:
    challenge = challenge_on(day)
    if not challenge.is_sealed:
        secret = _("This deal is secret until it is sealed, at 02:00 UTC on %(day)s.")
        raise Forbidden(filled(secret, day=words.day(challenge.closes_at.date())))
    return challenge


def _stored(day: date) -> Challenge | None:
    return Challenge.objects.select_related("deal").filter(day=day).first()


def _opened(day: date) -> Challenge:
    if challenge := _stored(day):
        return challenge
    origin = {"mode": DAILY, "day": day.isoformat()}
    try:
        with transaction.atomic():
            return open_day(day, _take_reserved(origin) or pool.draw(origin, grade=Difficulty.EASY))
    except (IntegrityError, NoDealReady):
        # Another process got there first, and the rollback has put our deal back.
        if challenge := _stored(day):
            return challenge
        raise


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


def reserve_deals() -> None:
    """Set easy deals aside for the coming days, where no race can draw them."""
    filled = set(ReservedDeal.objects.values_list("slot", flat=True))
    ready = pool.secret_deals()
    for slot in set(range(RESERVED_DAYS)) - filled:
        if ready.count() <= LEFT_FOR_RACES or not ready.filter(grade=Difficulty.EASY).exists():
            return
        with contextlib.suppress(IntegrityError, NoDealReady), transaction.atomic():
            ReservedDeal.objects.create(slot=slot, deal=pool.draw(grade=Difficulty.EASY))


def oldest_open_day() -> date:
    return (timezone.now() - GRACE).date()


def seal_finished_days() -> None:
    """Seal every day that is past its closing time, once `play` has closed its open games."""
    for key in sealing.holders(DAILY):
        if date.fromisoformat(key) < oldest_open_day():
            sealing.release(DAILY, key)


def order_missing_results() -> None:
    """Have the computers play the latest day that they lack, so older days get theirs in turn."""
    ordered = Exists(all_yardsticks().filter(deal=OuterRef("deal")))
    if challenge := Challenge.objects.filter(~ordered).order_by("-day").first():
        order_yardsticks(challenge.deal_id)
