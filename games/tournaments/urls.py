from django.urls import path

from games.tournaments import views

urlpatterns = [
    path("join", views.join, name="join"),
    path("join/", views.join),
    path("tournaments/new", views.new, name="new-tournament"),
    path("tournaments/<str:tournament_id>", views.tournament, name="tournament"),
    path("tournaments/<str:tournament_id>/play", views.tournament, name="tournament-table"),
    path("tournaments/<str:tournament_id>/screen", views.screen, name="tournament-screen"),
]
