"""Against a small SMTP server that can be silent, or ask for a password."""

import base64
import socketserver
import threading

import pytest
from django.test import Client

from games.accounts import limits, mail
from games.core.models import Counter
from tests.support.accounts import PASSWORD, submit
from tests.support.programs import eventually, free_port

pytestmark = pytest.mark.django_db(transaction=True)


class Conversation(socketserver.StreamRequestHandler):
    def ask(self, line):
        self.wfile.write(f"{line}\r\n".encode())
        return self.rfile.readline().strip()

    def handle(self):
        server = self.server
        if server.silent:
            server.hang_up.wait()
            return
        self.ask("220 ready")
        server.credentials = base64.b64decode(self.ask("250-hello\r\n250 AUTH PLAIN").split()[-1])
        line = self.ask("235 welcome")
        while line.lower() != b"data":
            line = self.ask("250 ok")
        line = self.ask("354 go on")
        while line != b".":
            line = self.rfile.readline().strip()
        self.ask("250 ok")
        self.ask("221 bye")


@pytest.fixture
def smtp(settings):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Conversation) as server:
        server.silent, server.hang_up = False, threading.Event()
        settings.SENDS_MAIL, settings.SITE_URL = True, "https://cards.example"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.hang_up.set()
        server.shutdown()
    eventually(lambda: all(thread.name != "mail" for thread in threading.enumerate()))


def ask_for_reset():
    return Client().post("/accounts/password/reset/", {"email": "ann@example.org"}).status_code


def counted():
    return list(Counter.objects.filter(key__startswith="mail-").values_list("count", flat=True))


def test_the_mail_server_is_given_the_password(smtp, settings):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "club", "p@ss w:rd"
    assert ask_for_reset() == 302
    assert smtp.credentials == b"\0club\0p@ss w:rd"


def test_a_silent_server_holds_no_request_and_uses_no_quota(smtp, monkeypatch):
    smtp.silent = True
    monkeypatch.setattr(mail, "WAIT_SECONDS", 0.01)
    most = limits.MAILS_PER_RECIPIENT
    assert [ask_for_reset() for _ in range(most + 2)] == [302] * most + [429] * 2
    assert counted() == [most, most]
    smtp.hang_up.set()
    eventually(lambda: counted() == [0, 0])


def test_a_request_does_not_wait_when_enough_are_waiting(smtp, monkeypatch):
    smtp.silent = True
    monkeypatch.setattr(mail, "WAIT_SECONDS", None)
    monkeypatch.setattr(mail, "_waiting", threading.Semaphore(0))
    monkeypatch.setattr(mail, "_sending", threading.Semaphore(1))
    assert [ask_for_reset(), ask_for_reset()] == [302, 503]


def test_a_server_that_is_down_uses_no_quota(smtp, settings):
    settings.EMAIL_PORT = free_port()
    assert {ask_for_reset() for _ in range(limits.MAILS_PER_RECIPIENT + 1)} == {503}
    assert counted() == [0, 0]


def test_staff_are_told_of_failing_mail_until_one_is_sent(smtp, new_site):
    site = new_site(
        ROUGE_NOIR_URL="http://127.0.0.1",
        EMAIL_URL=f"smtp://club:secret@127.0.0.1:{smtp.server_address[1]}",
    )
    site.succeed("staff", "Host", input=PASSWORD)
    submit(host := site.visitor(), "/accounts/login/", login="Host", password=PASSWORD)

    def is_told_after_a_mail():
        submit(site.visitor(), "/accounts/password/reset/", email="ann@example.org")
        return "was not sent (SMTPServerDisconnected)" in host.get("/status").text

    smtp.silent = True
    smtp.hang_up.set()
    eventually(is_told_after_a_mail)
    smtp.silent = False
    eventually(lambda: not is_told_after_a_mail())
