from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save


class SiteConfig(AppConfig):
    name = "rouge_noir"

    def ready(self) -> None:
        from games.clubs.own_data import follow_account
        from games.contests.results import follow_ban
        from games.players.guests import forget_signed_out_guest

        post_save.connect(follow_account, sender=settings.AUTH_USER_MODEL)
        post_save.connect(follow_ban, sender=settings.AUTH_USER_MODEL)
        user_logged_out.connect(forget_signed_out_guest)
