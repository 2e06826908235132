from django.urls import path

from games.players import pages

urlpatterns = [
    path("", pages.front, name="home"),
    path("players/<str:name>", pages.profile, name="profile"),
    path("players/<str:name>/games", pages.history, name="history"),
    path("account/data", pages.download, name="account-data"),
    path("account/delete", pages.deletion, name="account-delete"),
]
