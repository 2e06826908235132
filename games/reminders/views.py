"""The page on which a player sets a reminder, and the calendar that their app fetches."""

from functools import cache
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts.auth import player
from games.accounts.models import User
from games.core.errors import NotFound
from games.core.http.network import shared_url
from games.core.ids import could_be_id, new_id
from games.core.text import languages
from games.reminders.events import calendar_of
from games.reminders.models import Reminder


@cache
def _zones() -> list[tuple[str, str]]:
    names = sorted(available_timezones() - {"Factory", "localtime"})
    return [(name, name.replace("_", " ")) for name in names]


class ReminderForm(forms.Form):
    at = forms.TimeField(label=_("Every day at"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=_zones, widget=forms.Select({"translate": "no"})
    )


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def reminder_page(request: HttpRequest) -> HttpResponse:
    user = player(request)
    reminder = Reminder.objects.filter(player=user).first()
    initial = forms.model_to_dict(reminder or Reminder(time_zone=settings.DAY_ZONE.key))
    form = ReminderForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with transaction.atomic():
            User.objects.lock_to_act(user)
            chosen = form.cleaned_data | {"language": languages.active()}
            Reminder.objects.update_or_create(chosen, player=user)
        if reminder:
            messages.success(request, _("Saved. Your calendar may take some hours to follow."))
        return redirect("reminder")
    url = shared_url(request, reminder.get_absolute_url()) if reminder else ""
    context = {"form": form, "url": url, "webcal": "webcal:" + url.partition(":")[2]}
    return render(request, "reminders/reminder.html", context)


@require_POST
@login_required(redirect_field_name=None)
def replace(request: HttpRequest) -> HttpResponse:
    if Reminder.objects.filter(player=player(request)).update(key=new_id()):
        messages.success(request, _("The old address has stopped. Add this one in its place."))
    return redirect("reminder")


@require_POST
@login_required(redirect_field_name=None)
def stop(request: HttpRequest) -> HttpResponse:
    Reminder.objects.filter(player=player(request)).delete()
    messages.success(request, _("The reminder has stopped. Remove it from your calendar too."))
    return redirect("reminder")


@require_safe
@never_cache
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    reminders = Reminder.objects.filter(player__is_active=True).select_related("player")
    if not (could_be_id(key) and (reminder := reminders.filter(key=key).first())):
        raise NotFound(_("This calendar has stopped, or has a new address."))
    translation.activate(reminder.player.language or reminder.language)
    text = calendar_of(reminder, shared_url(request, "/"))
    return HttpResponse(text, content_type="text/calendar; charset=utf-8")
