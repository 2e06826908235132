from django.urls import path
from django.views.generic import RedirectView

from games.daily import calendar, make_up_views, views

urlpatterns = [
    path("daily", views.day_page, name="daily"),
    path("daily/calendar", calendar.calendar_page, name="daily-calendar"),
    path("daily/rules", views.rules, name="daily-rules"),
    path("daily/<str:day>", views.day_page, name="daily-day"),
    path("daily/<str:day>/start", views.start, name="daily-start"),
    path("daily/<str:day>/play", views.table, name="daily-table"),
    path("daily/<str:day>/practice", make_up_views.start_practice, name="daily-practice"),
    path("daily/<str:day>/make-up", make_up_views.table, name="daily-make-up"),
    path("daily/<str:day>/solution", views.solution, name="daily-solution"),
    path("daily/<str:day>/games", views.download_games, name="daily-games"),
    path("daily/<str:day>/check", views.check_seed, name="daily-check"),
    path("leaderboards", RedirectView.as_view(pattern_name="daily", query_string=True)),
]
