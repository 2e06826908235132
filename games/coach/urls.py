from django.urls import path

from games.coach import views

urlpatterns = [
    path("games/<str:game_id>/review", views.game_review, name="review"),
    path("review", views.guest_review, name="guest-review"),
]
