from datetime import date

import pytest
from django.test import override_settings
from hypothesis import given
from hypothesis import strategies as st

from games.core.errors import NotFound
from games.daily.days import Period, parse_day, periods_of, today


def test_the_new_year_belongs_to_the_week_that_holds_its_thursday():
    keys = [period.key for period in periods_of(date(2027, 1, 3))]
    assert keys == ["2027-01-03", "2026-W53", "2027-01", "all"]
    assert Period.around(date(2027, 1, 3), "week")[1:3] == (date(2026, 12, 28), date(2027, 1, 3))


@given(st.dates(date(2001, 1, 1), date(2024, 12, 31)))
def test_a_period_holds_its_day_and_is_read_back_from_its_key(day):
    for period in periods_of(day):
        assert period.first <= day <= period.last
        assert Period.parse(period.key) == period


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "America/New_York", "Europe/London"])
def test_the_day_is_utc_whatever_the_zone_and_across_daylight_saving(clock, zone):
    with override_settings(TIME_ZONE=zone):
        clock("2026-03-29 23:59:59")
        assert today() == date(2026, 3, 29)
        clock("2026-03-30 00:00")
        assert today() == date(2026, 3, 30)


def test_a_date_needs_no_leading_zeros(clock):
    assert parse_day(" 2026-3-4") == date(2026, 3, 4)


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("2026-03-05", "not begun"),
        ("2026-W11", "not begun"),
        ("9999-12", "not begun"),
        ("0001-01-01", "that long ago"),
        ("2026-02-30", "is written as"),
        ("2025-W53", "is written as"),
        ("2026-13", "is written as"),
        ("2026-03\x00", "is written as"),
    ],
)
def test_an_impossible_period_is_refused_with_the_reason(clock, key, reason):
    with pytest.raises(NotFound, match=reason):
        Period.parse(key)
