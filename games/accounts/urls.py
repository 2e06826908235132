"""Only those of allauth's pages that this site uses, under the names that allauth looks for."""

from allauth.account import views as allauth
from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path

from games.accounts import views
from games.accounts.guests import not_for_guests

_email_view = allauth.EmailView.as_view(extra_context={"sends_mail": settings.SENDS_MAIL})
# The password is asked for first: asked for after the form, it would lose what was typed.
_email = login_required(not_for_guests(reauthentication_required(_email_view)))

_allauth = [
    path("signup/", views.SignUp.as_view(), name="account_signup"),
    path("login/", views.SignIn.as_view(), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("reauthenticate/", not_for_guests(allauth.reauthenticate), name="account_reauthenticate"),
    path("email/", _email, name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", views.confirm_email, name="account_confirm_email"
    ),
    path(
        "password/change/", not_for_guests(allauth.password_change), name="account_change_password"
    ),
    path("password/set/", not_for_guests(allauth.password_set), name="account_set_password"),
    path("password/reset/", views.AskForReset.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.ResetPassword.as_view(),
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [
    path("accounts/", include(_allauth)),
    path("account", views.account, name="account"),
    path("account/tokens/<int:token_id>/revoke", views.revoke_token, name="revoke_token"),
]
