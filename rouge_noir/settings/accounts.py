"""Accounts, sign-in and mail."""

from email.headerregistry import Address
from email.utils import parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from rouge_noir.settings import environment
from rouge_noir.settings.limits import RATE_LIMITS
from rouge_noir.settings.security import SITE_URL
from rouge_noir.settings.site import SITE_NAME

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "games.accounts.sessions"
# A sign-in is renewed once an hour, so this is at least 90 days from the last visit.
SESSION_COOKIE_AGE = (90 * 24 + 1) * 3600
SESSION_COOKIE_NAME = "rouge_noir_session"
CSRF_COOKIE_NAME = "rouge_noir_csrf"  # also in js/site/api.js
MESSAGE_STORAGE = "games.accounts.sessions.Messages"

_VALIDATION = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS: list[dict[str, Any]] = [
    {"NAME": f"{_VALIDATION}.MinimumLengthValidator"},
    {"NAME": f"{_VALIDATION}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATION}.UserAttributeSimilarityValidator"},
    {"NAME": "games.accounts.adapter.NotBlankValidator"},
]

SIGN_UPS_PER_HOUR = environment.number("ROUGE_NOIR_SIGN_UPS_PER_HOUR", 100)
WRONG_PASSWORDS_PER_ADDRESS = environment.number("ROUGE_NOIR_WRONG_PASSWORDS_PER_ADDRESS", 100)
TOKENS_PER_ACCOUNT = environment.number("ROUGE_NOIR_TOKENS_PER_ACCOUNT", 10)

_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
_mail = environment.url("EMAIL_URL", *_MAIL_PORTS)
SENDS_MAIL = _mail is not None
if _mail is not None:
    if not _mail.hostname:
        raise ImproperlyConfigured("EMAIL_URL needs a host: smtp+tls://USER:PASSWORD@HOST.")
    if not SITE_URL:
        raise ImproperlyConfigured("EMAIL_URL needs ROUGE_NOIR_URL, for the links in the mail.")
    EMAIL_HOST = _mail.hostname
    EMAIL_PORT = _mail.port or _MAIL_PORTS[_mail.scheme]
    EMAIL_HOST_USER = unquote(_mail.username or "")
    EMAIL_HOST_PASSWORD = unquote(_mail.password or "")
    if not (EMAIL_HOST_USER + EMAIL_HOST_PASSWORD).isascii():
        raise ImproperlyConfigured("EMAIL_URL needs a user and password in ASCII, with no accents.")
    EMAIL_USE_TLS = _mail.scheme == "smtp+tls"
    EMAIL_USE_SSL = _mail.scheme == "smtp+ssl"
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = environment.text(
        "ROUGE_NOIR_MAIL_FROM", str(Address(SITE_NAME, "noreply", urlsplit(SITE_URL).hostname))
    )
    if "@" not in parseaddr(DEFAULT_FROM_EMAIL)[1]:
        raise ImproperlyConfigured("ROUGE_NOIR_MAIL_FROM must be an email address.")

RANKED_NEEDS_EMAIL = environment.switch("ROUGE_NOIR_REQUIRE_VERIFIED_EMAIL", False)
if RANKED_NEEDS_EMAIL and not SENDS_MAIL:
    raise ImproperlyConfigured(
        "ROUGE_NOIR_REQUIRE_VERIFIED_EMAIL needs EMAIL_URL, or nobody could play ranked."
    )
INVITATION_ONLY = environment.switch("ROUGE_NOIR_INVITATION_ONLY", False)
GUESTS = environment.switch("ROUGE_NOIR_GUESTS", not (RANKED_NEEDS_EMAIL or INVITATION_ONLY))
if GUESTS and RANKED_NEEDS_EMAIL:
    raise ImproperlyConfigured(
        "ROUGE_NOIR_GUESTS cannot be on with ROUGE_NOIR_REQUIRE_VERIFIED_EMAIL: "
        "a guest has no email address."
    )

ACCOUNT_ADAPTER = "games.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "add_email": "games.accounts.forms.EmailForm",
    "change_password": "games.accounts.forms.ChangePasswordForm",
    "login": "games.accounts.forms.SignInForm",
    "reauthenticate": "games.accounts.forms.ConfirmPasswordForm",
    "reset_password": "games.accounts.forms.AskForResetForm",
    "reset_password_from_key": "games.accounts.forms.ResetPasswordForm",
    "set_password": "games.accounts.forms.SetPasswordForm",
    "signup": "games.accounts.forms.SignUpForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "/account"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "games.accounts.adapter.ResetTokens"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Signing up never tells whether an address is known; only its owner can confirm it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
# games/accounts/limits.py stands in for these, with atomic counts and messages that name the wait.
_REPLACED = ("signup", "login", "login_failed", "confirm_email", "reset_password")
ACCOUNT_RATE_LIMITS = dict.fromkeys(_REPLACED) if RATE_LIMITS else False

MFA_ADAPTER = "games.accounts.passkeys.Adapter"
MFA_FORMS = {"login_webauthn": "games.accounts.passkeys.SignInForm"}
MFA_SUPPORTED_TYPES = ["webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_WEBAUTHN_USER_VERIFICATION = "required"
# An address that is not confirmed keeps nobody else from using it, so it need not block a passkey.
MFA_ALLOW_UNVERIFIED_EMAIL = True
# games/accounts/reauthentication.py and limits.py stand in for these. A whole club has one address.
MFA_REAUTHENTICATION_REQUIRED = False
MFA_RATE_LIMITS = False
