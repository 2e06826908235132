from django.urls import include, path

from games.accounts import invitations
from games.moderation import views
from games.moderation.decisions import ban, clear_flag, restore, strike, unban

_buttons = [
    path(
        "games/<slug:game_id>/clear",
        views.decide_on_game,
        {"decide": clear_flag},
        name="clear-flag",
    ),
    path("games/<slug:game_id>/strike", views.decide_on_game, {"decide": strike}, name="strike"),
    path("games/<slug:game_id>/restore", views.decide_on_game, {"decide": restore}, name="restore"),
    path("players/<int:player_id>/clear", views.clear_reports, name="clear-reports"),
    path("players/<int:player_id>/ban", views.decide_on_player, {"decide": ban}, name="ban"),
    path("players/<int:player_id>/unban", views.decide_on_player, {"decide": unban}, name="unban"),
    path("players/<int:player_id>/rename", views.rename, name="rename"),
    path("players/<int:player_id>/reset-link", views.give_reset_link, name="reset-link"),
    path("decisions/<int:decision_id>/undo", views.undo, name="undo-decision"),
    path("invitations", views.invite, name="invite"),
    path("invitations/<int:invitation_id>/revoke", views.revoke, name="revoke-invitation"),
]

urlpatterns = [
    path("moderation", views.moderation, name="moderation"),
    path("moderation/", include(_buttons)),
    path("invitations/<str:key>", invitations.accept, name="invitation"),
    path("players/<str:name>/report", views.report, name="report"),
    path("account/decisions/<int:decision_id>/dismiss", views.dismiss, name="dismiss-decision"),
]
