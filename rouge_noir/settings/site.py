"""The site's name, apps, middleware, templates and static files."""

import hashlib
from pathlib import Path

import allauth
import django

import frontend
from rouge_noir.settings import environment

FRONTEND_DIR = Path(frontend.__file__).parent

GAME_NAME = "Rouge et Noir"
SITE_NAME = environment.line("ROUGE_NOIR_SITE_NAME", GAME_NAME, most=40)
NOTICE = environment.line("ROUGE_NOIR_NOTICE", most=300)
CONTACT = environment.line("ROUGE_NOIR_CONTACT", most=200)
AUTO_HOLD = environment.switch("ROUGE_NOIR_AUTO_HOLD", True)

INSTALLED_APPS = [
    # Django takes a command from the first app that has it, so ours come first.
    "rouge_noir",
    "games.players",
    "games.reminders",
    "games.clubs",
    "games.tournaments",
    "games.daily",
    "games.races",
    "games.puzzles",
    "games.moderation",
    "games.computers",
    "games.fair_play",
    "games.replays",
    "games.contests",
    "games.play",
    "games.accounts",
    "games.coach",
    "games.core",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "ninja",
    "games.accounts.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

# What `audit` checks besides games. Each function gives a sentence for each fault.
AUDITS = {"clubs": "games.clubs.audit.club_faults", "puzzles": "games.puzzles.audit.puzzle_faults"}

# The one table from a game's mode to its Contest. docs/ways-to-play.md shows how to add one.
CONTESTS = {
    "daily": "games.daily.contest.Daily",
    "race": "games.races.contest.Races",
    "ghost": "games.races.ghosts.GhostRaces",
    "tournament": "games.tournaments.contest.Tournaments",
}
# Gives players their clubs' part in the daily's tables.
CLUB_TABLES = "games.clubs.daily_tables.tables_for"
# Called with finished games before their contests are, and may hold their results.
SCREEN_RESULTS = "games.fair_play.finishing.screen"

MIDDLEWARE = [
    "rouge_noir.server.health.Probes",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "rouge_noir.middleware.ReportedRedirects",
    "rouge_noir.middleware.ContentSecurityPolicy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "rouge_noir.middleware.DropTrailingSlash",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "rouge_noir.language.Language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.accounts.devices.RenewSessions",
    "games.accounts.guests.Guests",
    "games.fair_play.browsers.BrowserMarks",
    "rouge_noir.middleware.RefusalPages",
]

ROOT_URLCONF = "rouge_noir.urls"
ASGI_APPLICATION = "rouge_noir.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FRONTEND_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.core.http.network.shared_origin",
                "rouge_noir.views.host_context",
                "games.accounts.guests.template_context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "rouge_noir.templatetags.assets",
                "rouge_noir.templatetags.builtins",
            ],
        },
    }
]

# Moments are stored, logged and given to programs in UTC. Only days follow the host's zone.
TIME_ZONE = "UTC"
DAY_ZONE = environment.time_zone("ROUGE_NOIR_TIME_ZONE", "UTC")


def _release_digest() -> str:
    """Hashes the front end, the code that translates it, and the libraries with static files."""
    digest = hashlib.sha256(f"{django.__version__} {allauth.__version__}".encode())
    patterns = ("static/**/*", "templates/**/*", "locale/*.po", "../rouge_noir/catalogues.py")
    for path in sorted(path for pattern in patterns for path in FRONTEND_DIR.glob(pattern)):
        if path.is_file():
            digest.update(path.relative_to(FRONTEND_DIR).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]


# The digest is in the path, not in file names, so that files can name each other as they are.
RELEASE = _release_digest()
STATIC_URL = f"/static/{RELEASE}/"
STATICFILES_DIRS = [FRONTEND_DIR / "static"]
STATIC_ROOT = Path(
    environment.text("ROUGE_NOIR_STATIC_DIR", str(environment.data_directory() / "static")),
    RELEASE,
)
