import io
import sys

import pytest
from django.core.management import call_command
from django.db import connection

from games.accounts.models import User
from games.play.practice import numbered_deal, start_practice


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("stream", [Terminal, io.StringIO])
def test_long_commands_show_a_bar_on_a_terminal_and_nowhere_else(stream, monkeypatch, tmp_path):
    start_practice(User.objects.create_user("ada"), numbered_deal(1), ["deal"])
    monkeypatch.setattr(sys, "stderr", shown := stream())
    call_command("audit", "--all")
    if connection.vendor == "sqlite":  # from PostgreSQL it opens a database that tests may not
        call_command("backup", tmp_path / "backup")
        assert ("Backing up:   0%" in shown.getvalue()) == shown.isatty()
    assert ("Auditing:   0%" in shown.getvalue()) == shown.isatty()
