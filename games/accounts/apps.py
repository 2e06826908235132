from django.apps import AppConfig
from django.contrib.admin import apps as admin


class AccountsConfig(AppConfig):
    name = "games.accounts"
    verbose_name = "Players"  # allauth's section of the admin is "Accounts"

    def ready(self) -> None:
        from games.accounts import signals  # noqa: F401


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "games.accounts.admin_site.AdminSite"
