from django.urls import path

from games.replays import views

urlpatterns = [
    path("games/<str:game_id>/replay", views.replay, name="replay"),
    path("watch/<str:key>", views.watch, name="watch"),
]
