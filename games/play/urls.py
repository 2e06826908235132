from django.urls import path

from games.play import pages

urlpatterns = [
    path("play", pages.play, name="play"),
    path("deal", pages.random_deal, name="new-game"),
    path("deal/<path:number>", pages.numbered_deal, name="deal"),
    path("games", pages.my_games, name="games"),
    path("games/<str:game_id>", pages.table, name="game"),
]
