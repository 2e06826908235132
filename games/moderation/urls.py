from django.urls import include, path

from games.accounts import invitations
from games.moderation import buttons, pages

_buttons = [
    path("games/<slug:game_id>/clear", buttons.clear_flag, name="clear-flag"),
    path("games/<slug:game_id>/strike", buttons.strike, name="strike"),
    path("games/<slug:game_id>/restore", buttons.restore, name="restore"),
    path("players/<int:player_id>/clear", buttons.clear_reports, name="clear-reports"),
    path("players/<int:player_id>/ban", buttons.ban, name="ban"),
    path("players/<int:player_id>/unban", buttons.unban, name="unban"),
    path("players/<int:player_id>/rename", buttons.rename, name="rename"),
    path("decisions/<int:decision_id>/undo", buttons.undo, name="undo-decision"),
    path("invitations", buttons.invite, name="invite"),
    path("invitations/<int:invitation_id>/revoke", buttons.revoke, name="revoke-invitation"),
]

urlpatterns = [
    path("moderation", pages.moderation, name="moderation"),
    path("moderation/", include(_buttons)),
    path("invitations/<str:key>", invitations.accept, name="invitation"),
    path("players/<str:name>/report", pages.report, name="report"),
    path("account/decisions/<int:decision_id>/dismiss", pages.dismiss, name="dismiss-decision"),
]
