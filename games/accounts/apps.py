from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "games.accounts"
    verbose_name = "Players"  # allauth's section of the admin is "Accounts"

    def ready(self) -> None:
        from games.accounts import signals  # noqa: F401
