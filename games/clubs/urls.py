from django.urls import path

from games.clubs import views

urlpatterns = [
    path("clubs", views.index, name="clubs"),
    path("clubs/tournaments", views.my_tournaments, name="my-tournaments"),
    path("clubs/join/<str:key>", views.invitation, name="club-invitation"),
    path("clubs/<str:club_id>", views.club_page, name="club"),
    path("clubs/<str:club_id>/members", views.members, name="club-members"),
    path("clubs/<str:club_id>/tournaments", views.tournaments, name="club-tournaments"),
    path("clubs/<str:club_id>/seasons/<int:number>", views.season, name="club-season"),
]
