"""A race is a full game or a sprint. Each has its own queue and its own ratings."""

from django.db import models

SPRINT_MINUTES = 5


class Format(models.TextChoices):
    FULL = "full"
    SPRINT = "sprint"
