from django.urls import path

from games.daily import pages

urlpatterns = [
    path("daily", pages.todays_page, name="daily"),
    path("daily/calendar", pages.calendar, name="daily-calendar"),
    path("daily/<str:day>", pages.day_page, name="daily-day"),
    path("daily/<str:day>/start", pages.start, name="daily-start"),
    path("daily/<str:day>/play", pages.table, name="daily-table"),
    path("daily/<str:day>/practice", pages.practise, name="daily-practice"),
    path("daily/<str:day>/solution", pages.solution, name="daily-solution"),
    path("daily/<str:day>/games", pages.download_games, name="daily-games"),
    path("daily/<str:day>/check", pages.check_seed, name="daily-check"),
    path("leaderboards", pages.leaderboards, name="leaderboards"),
]
