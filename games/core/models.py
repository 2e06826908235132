from django.db import models


class Counter(models.Model):
    """How often something was done in one window of time."""

    key = models.CharField(max_length=160, primary_key=True)
    count = models.PositiveIntegerField()
    expires = models.BigIntegerField(db_index=True, help_text="Unix time")

    def __str__(self) -> str:
        return self.key
