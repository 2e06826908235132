from importlib import import_module

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "games.races"

    def ready(self) -> None:
        for receivers in ("results", "audit"):
            import_module(f"{self.name}.{receivers}")
