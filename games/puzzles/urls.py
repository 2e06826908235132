from django.urls import path

from games.puzzles import views

urlpatterns = [
    path("puzzles", views.puzzles_page, name="puzzles"),
    path("puzzles/<str:puzzle_id>", views.puzzle_page, name="puzzle"),
]
