from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from rouge_noir.api import api

admin.site.site_header = admin.site.site_title = settings.SITE_NAME

urlpatterns = [
    path("", include("games.players.urls")),
    path("", include("rouge_noir.offline")),
    path("", include("rouge_noir.language")),
    path("", include("rouge_noir.views")),
    path("", include("rouge_noir.hosting.status")),
    path("", include("games.moderation.urls")),
    path("", include("games.play.urls")),
    path("", include("games.replays.urls")),
    path("", include("games.races.urls")),
    path("", include("games.tournaments.urls")),
    path("", include("games.daily.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.clubs.urls")),
    path("", include("games.reminders.urls")),
    path("", include("games.coach.urls")),
    path("api/v1/", api.urls),
    path("", include("games.accounts.urls")),
    path("admin/", admin.site.urls),
]
