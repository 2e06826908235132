from django.urls import path

from games.clubs import pages

urlpatterns = [
    path("clubs", pages.door, name="clubs"),
    path("clubs/tournaments", pages.my_tournaments, name="my-tournaments"),
    path("clubs/join/<str:key>", pages.invitation, name="club-invitation"),
    path("clubs/<str:club_id>", pages.club_page, name="club"),
    path("clubs/<str:club_id>/members", pages.members, name="club-members"),
    path("clubs/<str:club_id>/tournaments", pages.tournaments, name="club-tournaments"),
    path("clubs/<str:club_id>/seasons/<int:number>", pages.season, name="club-season"),
]
