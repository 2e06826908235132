from django.urls import path

from games.replays import pages

urlpatterns = [
    path("games/<str:game_id>/replay", pages.replay, name="replay"),
    path("watch/<str:key>", pages.watch, name="watch"),
]
