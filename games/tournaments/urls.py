from django.urls import path

from games.tournaments import pages

urlpatterns = [
    path("join", pages.join, name="join"),
    path("join/", pages.join),
    path("tournaments/new", pages.new, name="new-tournament"),
    path("tournaments/<str:tournament_id>", pages.tournament, name="tournament"),
    path("tournaments/<str:tournament_id>/play", pages.tournament, name="tournament-table"),
    path("tournaments/<str:tournament_id>/screen", pages.screen, name="tournament-screen"),
]
