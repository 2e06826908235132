from typing import Any

from allauth.account.adapter import get_adapter

from games.accounts.management.players import AccountCommand, ask_for_password, existing


class Command(AccountCommand):
    help = "Give an account a new password, typed at the terminal or piped in."

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = existing(name)
        password = ask_for_password(user)
        user.refresh_from_db()  # the prompt may have waited a long time
        get_adapter().set_password(user, password)
        self.stdout.write(f"{user.username} has a new password, and is signed out everywhere.")
