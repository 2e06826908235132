"""Apps, middleware, templates and static files."""

from pathlib import Path

from rouge_noir.release import FRONTEND, release_digest
from rouge_noir.settings import environment

INSTALLED_APPS = [
    # Django takes a command from the first app that has it, so ours come first.
    "rouge_noir",
    "games.players",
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
    "csp",
    "ninja",
    "django.contrib.admin",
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
# Called with finished games before their contests are, and may hold their results.
SCREEN_RESULTS = "games.fair_play.finishing.screen"

MIDDLEWARE = [
    "rouge_noir.server.health.Probes",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "rouge_noir.middleware.ReportedRedirects",
    "csp.middleware.CSPMiddleware",
    "games.accounts.cookies.Sessions",
    "django.middleware.common.CommonMiddleware",
    "rouge_noir.middleware.DropTrailingSlash",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "rouge_noir.language.Language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.accounts.guests.Guests",
    "games.fair_play.browsers.BrowserMarks",
    "rouge_noir.middleware.RefusalPages",
]

ROOT_URLCONF = "rouge_noir.urls"
ASGI_APPLICATION = "rouge_noir.asgi.application"

_TEMPLATE_SOURCES = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FRONTEND / "templates"],
        "OPTIONS": {
            "loaders": [("rouge_noir.template_loader.Loader", _TEMPLATE_SOURCES)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "rouge_noir.server.network.shared_origin",
                "rouge_noir.views.host_context",
                "games.accounts.context.guests",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "rouge_noir.templatetags.host",
                "rouge_noir.templatetags.words",
            ],
        },
    }
]

TIME_ZONE = "UTC"

# The digest is in the path, not in file names, so that modules can import each other unbuilt.
RELEASE = release_digest()
STATIC_URL = f"/static/{RELEASE}/"
STATICFILES_DIRS = [FRONTEND / "static"]
STATIC_ROOT = Path(
    environment.text("ROUGE_NOIR_STATIC_DIR", str(environment.data_directory() / "static")),
    RELEASE,
)
