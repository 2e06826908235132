"""The real server, in a process of its own, with its own data."""

import contextlib
import os
import secrets
import subprocess
import sys

import environ
import httpx
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import override_settings

from tests.support.accounts import mark_authenticated
from tests.support.programs import ROOT, eventually, free_port, is_listening
from tests.support.services import is_a_setting
from tests.support.sockets import Connection

SERVERS = ("daphne", "uvicorn")
UVICORN = (
    "uvicorn rouge_noir.asgi:application --log-level warning --no-proxy-headers "
    "--ws-max-size 1048576 --ws-per-message-deflate false"
)


class Site:
    """`settings` are environment variables. Rate limits, holds and backups are off by default."""

    def __init__(
        self,
        directory,
        *,
        workers=False,
        server="daphne",
        unblock=contextlib.nullcontext,
        **settings,
    ):
        self.directory, self.workers, self._unblock = directory, workers, unblock
        self.server, self.port = server, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = directory / f"server-{self.port}.log"
        self.settings = {
            "ROUGE_NOIR_DATA_DIR": str(directory),
            "ROUGE_NOIR_RATE_LIMITS": "off",
            "ROUGE_NOIR_AUTO_HOLD": "off",
            "ROUGE_NOIR_DAILY_BACKUPS": "0",
            "ROUGE_NOIR_SECRET_KEY": secrets.token_urlsafe(48),
            **settings,
        }
        self.program = [sys.executable, ROOT / "manage.py"]
        self.process = None
        self._clients = contextlib.ExitStack()

    @property
    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if not is_a_setting(name)}
        for name in ("DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE"):
            inherited.pop(name, None)
        return {**inherited, **self.settings}

    @property
    def log(self):
        return self.log_path.read_text()

    def twin(self, **settings):
        """Another process of the same site, not yet started."""
        return Site(self.directory, unblock=self._unblock, **{**self.settings, **settings})

    def start(self):
        command = [*self.program, "serve", "--port", str(self.port)]
        command += [] if self.workers else ["--no-workers"]
        if self.server == "uvicorn":
            command = [sys.executable, "-m", *UVICORN.split(), "--port", str(self.port)]
            command += ["--app-dir", ROOT]
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        eventually(lambda: self.process.poll() is not None or is_listening(self.port), "the server")
        assert self.process.poll() is None, self.log
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def close(self):
        if self.process is not None:
            self.kill()
        self._clients.close()

    def run(self, *arguments, **options):
        """A `rouge-noir` command."""
        command = [*self.program, *arguments]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, **options
        )

    def succeed(self, *arguments, **options):
        result = self.run(*arguments, **options)
        assert result.returncode == 0, result.stdout + result.stderr
        return result

    @property
    def backups(self):
        """The oldest first."""
        return sorted((self.directory / "backups").glob("*.sqlite3"))

    @contextlib.contextmanager
    def database(self):
        """Inside this block, the ORM of the test reads and writes this site's database."""
        url = self.settings.get("DATABASE_URL")
        config = environ.Env.db_url_config(url or f"sqlite:///{self.directory}/rouge-noir.sqlite3")
        if "sqlite" in config["ENGINE"]:
            config["OPTIONS"] = {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA wal_autocheckpoint=0",  # see games/core/db/wal.py
            }
        ours, theirs = connections["default"], ConnectionHandler({"default": config})["default"]
        connections["default"] = theirs
        key = self.settings["ROUGE_NOIR_SECRET_KEY"]
        limits = self.settings["ROUGE_NOIR_RATE_LIMITS"] == "on"
        try:
            with self._unblock(), override_settings(SECRET_KEY=key, RATE_LIMITS=limits):
                yield
        finally:
            theirs.close()
            connections["default"] = ours

    def player(self, name=None):
        from games.accounts.models import ApiToken, User

        with self.database():
            user = User.objects.create_user(name or f"player-{secrets.token_hex(4)}")
            return Client(self, user, ApiToken.issue(user))

    def person(self, name=None):
        return self.player(name).with_cookie()

    def visitor(self):
        return Client(self, None, None)


class Client(httpx.Client):
    """A program with a player's token, or with none."""

    def __init__(self, site, user, token):
        self.site, self.user, self.token = site, user, token
        self.name = user and user.username
        self._auth_header = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(
            base_url=site.url, headers=self._auth_header, timeout=60, trust_env=False, verify=False
        )
        site._clients.callback(self.close)

    def on(self, site):
        """The same player, at another process."""
        return Client(site, self.user, self.token)

    def with_cookie(self):
        """The same player as a browser would act, so that their games are a person's."""
        person, csrf = Client(self.site, self.user, None), secrets.token_hex(16)
        person._auth_header = {
            "Cookie": f"rouge_noir_session={self.session_key()}; rouge_noir_csrf={csrf}",
            "Origin": self.site.url,
        }
        person.headers.update({**person._auth_header, "X-CSRFToken": csrf})
        return person

    def new_game(self, **options):
        return self.post("/api/v1/games", json=options).raise_for_status().json()["id"]

    def socket(self, path, **headers):
        connection = Connection(
            f"ws://127.0.0.1:{self.site.port}{path}", {**self._auth_header, **headers}
        )
        self.site._clients.callback(connection.close)
        return connection

    def game_socket(self, game_id):
        """Connected, with the first message already in `.last`."""
        connection = self.socket(f"/ws/v1/games/{game_id}")
        connection.receive()
        return connection

    def session_key(self):
        """The cookie of a browser that has signed in as this player."""
        from django.conf import settings

        from games.accounts.sessions import SessionStore

        with self.site.database():
            session = SessionStore()
            session[SESSION_KEY] = str(self.user.pk)
            session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
            session[HASH_SESSION_KEY] = self.user.get_session_auth_hash()
            mark_authenticated(session)
        return session.session_key

    def sign_in(self, page):
        cookie = {"name": "rouge_noir_session", "value": self.session_key(), "url": self.site.url}
        page.context.add_cookies([cookie])
