from django.urls import path

from games.puzzles import pages

urlpatterns = [
    path("puzzles", pages.puzzles_page, name="puzzles"),
    path("puzzles/<str:puzzle_id>", pages.puzzle_page, name="puzzle"),
]
