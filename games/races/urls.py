from django.urls import path

from games.races import pages

urlpatterns = [
    path("races", pages.lobby, name="races"),
    path("races/ghost/<str:ghost_id>", pages.ghost, name="ghost"),
    path("races/ghost/<str:ghost_id>/<str:game_id>", pages.ghost_race, name="ghost-race"),
    path("races/<str:race_id>", pages.race, name="race"),
    path("leaderboards/ratings", pages.ratings, name="ratings"),
]
