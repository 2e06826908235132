"""Links that let one browser in, once: from another device of the player, or from staff."""

import secrets
from datetime import timedelta

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts import guests, limits
from games.accounts.auth import player, viewer
from games.accounts.forms import PasteLinkForm, ResetPasswordForm
from games.accounts.models import SignInLink, User, digest_of
from games.accounts.reauthentication import note_authentication
from games.accounts.sessions import BEGAN_BY, account_behind, stored_key
from games.core.http.network import shared_url
from games.core.http.throttle import throttle
from games.core.ids import key_from_link
from games.core.text.words import filled

LINK_LIFE = timedelta(minutes=10)
RESET_LINK_LIFE = timedelta(days=1)
LINKS_AN_HOUR = 20


def make_link(request: HttpRequest) -> str:
    """Make a link to this browser's account. It ends early if this browser's sign-in does."""
    user, session_key = player(request), stored_key(request.session.session_key)
    _count_link(user)
    with transaction.atomic():
        User.objects.lock_to_act(user)
        return shared_url(request, _issue(user, LINK_LIFE, session_key=session_key))


def make_reset_link(staff: User, user: User) -> str:
    """Give the path of a link, which replaces any earlier reset link. The account is locked."""
    _count_link(staff)
    reset_links(user).delete()
    return _issue(user, RESET_LINK_LIFE, given_by=staff)


def reset_links(user: User) -> QuerySet[SignInLink]:
    return user.sign_in_links.filter(expires_at__gt=timezone.now()).exclude(given_by=None)


def may_reset(staff: User, user: User) -> bool:
    """Whoever has the link has the account, so it must bring staff no right that they lack."""
    if not (staff.is_active and staff.is_staff) or staff == user:
        return False
    has_more = user.is_superuser or user.get_all_permissions() - staff.get_all_permissions()
    return staff.is_superuser or not has_more


def _count_link(maker: User) -> None:
    too_many = filled(_("An account can make %(limit)s links an hour."), limit=LINKS_AN_HOUR)
    throttle(f"links:{maker.pk}", limit=LINKS_AN_HOUR, seconds=3600, message=too_many)


def _issue(user: User, life: timedelta, **maker: object) -> str:
    # Letters and digits only, since chat apps take other characters for formatting.
    key = secrets.token_hex(20)
    user.sign_in_links.create(digest=digest_of(key), expires_at=timezone.now() + life, **maker)
    return reverse("sign_in_link", args=[key])


def _usable(key: str) -> SignInLink | None:
    links = SignInLink.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    link = links.select_related("user", "given_by").filter(digest=digest_of(key)).first()
    if link is None:
        return None
    if link.given_by:
        return link if may_reset(link.given_by, link.user) else None
    return link if account_behind(link.session_key) == link.user else None


@require_POST
@never_cache
@login_required(redirect_field_name=None)
def show_link(request: HttpRequest) -> HttpResponse:
    """The link is in the answer, since a redirect would have to store it."""
    context = {"expires_at": timezone.now() + LINK_LIFE, "url": make_link(request)}
    return render(request, "account/link_made.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def paste_link(request: HttpRequest) -> HttpResponse:
    """An app on a Home Screen has no address bar, and a QR code opens the browser instead."""
    form = PasteLinkForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect("sign_in_link", form.cleaned_data["link"])
    return render(request, "account/link_paste.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters()
def open_link(request: HttpRequest, key: str) -> HttpResponse:
    """Opening it only asks, since a chat app opens every link to preview it."""
    limits.count_form(request)
    link = _usable(key_from_link(key))
    response = link and (_reset(request, link) if link.given_by else _sign_in(request, link))
    response = response or render(request, "account/link_ended.html", status=404)
    # With no referrer at all, browsers would also hide the origin that the CSRF check needs.
    response["Referrer-Policy"] = "strict-origin"
    return response


def _sign_in(request: HttpRequest, link: SignInLink) -> HttpResponse | None:
    if request.method != "POST":
        return render(request, "account/link_sign_in.html", {"owner": link.user})
    if viewer(request) != link.user:
        with transaction.atomic():
            if not _use_up(link):
                return None
            _log_in(request, link.user)
        request.session[BEGAN_BY] = "link"
    messages.success(request, filled(_("Signed in as %(name)s."), name=link.user.username))
    # A guest's front page is a practice table, which would hide a game that is on the clock.
    in_play = link.user.is_guest and link.user.games.filter(finished_at=None).exists()
    return redirect("games" if in_play else "home")


def _reset(request: HttpRequest, link: SignInLink) -> HttpResponse | None:
    user = link.user
    form = ResetPasswordForm(request.POST if request.method == "POST" else None, user=user)
    if not form.is_valid():
        return render(request, "account/link_reset.html", {"owner": user, "form": form})
    # Hashing is slow, so it is done before the database is locked.
    user.password = make_password(form.cleaned_data["password1"])
    with transaction.atomic():
        if not _use_up(link):
            return None
        user.save(update_fields=["password"])
    limits.forget_guesses(user.username)
    _log_in(request, user)
    note_authentication(request)
    messages.success(request, _("Your password is changed."))
    return redirect("account")


def _use_up(link: SignInLink) -> bool:
    """Of two browsers that send the form at once, only one deletes the row."""
    User.objects.lock(link.user_id)
    return bool(SignInLink.objects.filter(pk=link.pk).delete()[0])


def _log_in(request: HttpRequest, user: User) -> None:
    """The link may be a stranger's, so a guest waits here, and is not offered to its account."""
    guests.set_aside(request, user)
    auth.login(request, user)
