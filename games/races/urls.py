from django.urls import path

from games.races import views

urlpatterns = [
    path("races", views.lobby, name="races"),
    path("races/ghost/<str:ghost_id>", views.ghost, name="ghost"),
    path("races/ghost/<str:ghost_id>/<str:game_id>", views.ghost_race, name="ghost-race"),
    path("races/<str:race_id>", views.race, name="race"),
    path("leaderboards/ratings", views.ratings, name="ratings"),
]
