from django.urls import path

from games.play import views

urlpatterns = [
    path("play", views.play, name="play"),
    path("deal", views.random_deal, name="new-game"),
    path("deal/<path:number>", views.numbered_deal, name="deal"),
    path("games", views.my_games, name="games"),
    path("games/<str:game_id>", views.table, name="game"),
]
