"""Sending mail beside the request, so that a slow mail server cannot hold up the site."""

import base64
import logging
import smtplib
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.db import connection
from django.utils.translation import gettext_lazy as _

from games.core.errors import Unavailable
from games.core.realtime.hub import hub

logger = logging.getLogger(__name__)

WAIT_SECONDS = 2
OUTCOME = "mail-outcome"
last_failure = ""
"""The kind of error, if the latest mail of any process since this one started was not sent."""
_sending = threading.BoundedSemaphore(32)
# Requests share a few slots, so most of those must stay free however many ask for mail.
_waiting = threading.BoundedSemaphore(2)


class NotSent(Unavailable):
    def __init__(self) -> None:
        super().__init__(_("The mail could not be sent. Try again later."))


def send(message: EmailMessage, if_unsent: Callable[[], None]) -> None:
    """Raises NotSent if that is known soon. `if_unsent` is called however late it is known."""
    sent = _start(message)
    if _waiting.acquire(blocking=False):
        wait([sent], WAIT_SECONDS)
        _waiting.release()
    if not sent.done():
        sent.add_done_callback(lambda _: None if sent.result() else if_unsent())
    elif not sent.result():
        if_unsent()
        raise NotSent


def _start(message: EmailMessage) -> Future[bool]:
    sent: Future[bool] = Future()
    if _sending.acquire(blocking=False):
        # A daemon, so that a silent mail server does not delay stopping either.
        threading.Thread(target=_deliver, args=(message, sent), name="mail", daemon=True).start()
    else:
        logger.error("Mail was not sent, as too much is waiting for the server. Check EMAIL_URL.")
        sent.set_result(False)
    return sent


def _deliver(message: EmailMessage, sent: Future[bool]) -> None:
    try:
        message.send()
    except Exception as error:
        # Its text may quote the player's address.
        logger.error("Mail was not sent (%s). Check EMAIL_URL.", type(error).__name__)
        hub.publish_from_thread(OUTCOME, type(error).__name__)
        sent.set_result(False)
    else:
        hub.publish_from_thread(OUTCOME, "")
        sent.set_result(True)
    finally:
        _sending.release()
        connection.close()


def note_outcome(failure: str) -> None:
    global last_failure
    last_failure = failure


class SmtpBackend(EmailBackend):
    """Signs in with UTF-8, as RFC 4616 asks. smtplib can only send ASCII."""

    def open(self) -> bool | None:
        user, password = self.username, self.password
        if not (user and password) or (user + password).isascii():
            return super().open()
        self.password = ""
        try:
            opened = super().open()
        finally:
            self.password = password
        if opened and self.connection:
            try:
                _sign_in(self.connection, user, password)
            except OSError:
                self.close()
                raise
        return opened


def _sign_in(server: smtplib.SMTP, user: str, password: str) -> None:
    server.ehlo_or_helo_if_needed()
    if "PLAIN" in server.esmtp_features.get("auth", "").upper().split():
        method, answers = "PLAIN", [f"\0{user}\0{password}"]
    else:
        method, answers = "LOGIN", [user, password]
    code, reply = server.docmd("AUTH", method)
    for answer in answers:
        if code == 334:  # the server asks for more
            code, reply = server.docmd(base64.b64encode(answer.encode()).decode())
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)
