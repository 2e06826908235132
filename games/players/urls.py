from django.urls import path

from games.players import front, guests, pages

urlpatterns = [
    path("", front.front, name="home"),
    path("players/<str:name>", pages.profile, name="profile"),
    path("players/<str:name>/games", pages.history, name="history"),
    path("account/guest", guests.claim, name="claim-guest"),
    path("account/data", pages.download, name="account-data"),
    path("account/delete", pages.deletion, name="account-delete"),
]
