"""Only those of allauth's pages that this site uses, under the names that allauth looks for."""

from allauth.account import views as allauth
from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path

from games.accounts import devices, links, passkey_views, views
from games.accounts.guests import not_for_guests
from games.accounts.reauthentication import recently_authenticated

_email_view = allauth.EmailView.as_view(extra_context={"sends_mail": settings.SENDS_MAIL})
# The password is asked for first: asked for after the form, it would lose what was typed.
_email = login_required(not_for_guests(reauthentication_required(_email_view)))

_set_password = not_for_guests(recently_authenticated(allauth.password_set))
_add_passkey = not_for_guests(recently_authenticated(passkey_views.Add.as_view()))
_remove_passkey = not_for_guests(recently_authenticated(passkey_views.Remove.as_view()))
_confirm_by_passkey = login_required(not_for_guests(passkey_views.Reauthenticate.as_view()))

_passkeys = [
    path("login/", passkey_views.SignIn.as_view(), name="mfa_login_webauthn"),
    path("reauthenticate/", _confirm_by_passkey, name="mfa_reauthenticate_webauthn"),
    path("add/", _add_passkey, name="mfa_add_webauthn"),
    path("<int:pk>/remove/", _remove_passkey, name="mfa_remove_webauthn"),
]

_allauth = [
    path("signup/", views.SignUp.as_view(), name="account_signup"),
    path("login/", views.SignIn.as_view(), name="account_login"),
    path("logout/", views.SignOut.as_view(), name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("reauthenticate/", not_for_guests(allauth.reauthenticate), name="account_reauthenticate"),
    path("email/", _email, name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", views.confirm_email, name="account_confirm_email"
    ),
    path(
        "password/change/", not_for_guests(allauth.password_change), name="account_change_password"
    ),
    path("password/set/", _set_password, name="account_set_password"),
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
    path("accounts/passkeys/", include(_passkeys)),
    path("accounts/link/", links.paste_link, name="paste_link"),
    path("accounts/link/<str:key>", links.open_link, name="sign_in_link"),
    path("account/link", links.show_link, name="make_link"),
    path("account/devices/sign-out", devices.sign_out_device, name="sign_out_device"),
    path("account", views.account, name="account"),
    path("account/tokens/<int:token_id>/revoke", views.revoke_token, name="revoke_token"),
]
