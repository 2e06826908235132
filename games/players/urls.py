from django.urls import path

from games.players import guests, views

urlpatterns = [
    path("", views.front, name="home"),
    path("players/<str:name>", views.profile, name="profile"),
    path("players/<str:name>/games", views.history, name="history"),
    path("account/guest", guests.claim, name="claim-guest"),
    path("account/data", views.download, name="account-data"),
    path("account/delete", views.deletion, name="account-delete"),
]
