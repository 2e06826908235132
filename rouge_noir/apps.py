from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.utils.module_loading import autodiscover_modules


class SiteConfig(AppConfig):
    name = "rouge_noir"

    def ready(self) -> None:
        from games.players.guests import forget_signed_out_guest

        autodiscover_modules("own_data")
        user_logged_out.connect(forget_signed_out_guest)
