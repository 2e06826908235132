"""Sending mail beside the request, so that a slow mail server cannot hold up the site."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait

from django.core.mail import EmailMessage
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


def send(message: EmailMessage, if_unsent: Callable[[], None]) -> None:
    """A failure that is known soon is raised. `if_unsent` is called however late that is."""
    sent = _start(message)
    if _waiting.acquire(blocking=False):
        wait([sent], WAIT_SECONDS)
        _waiting.release()
    if not sent.done():
        sent.add_done_callback(lambda done: None if done.result() else if_unsent())
    elif not sent.result():
        if_unsent()
        raise Unavailable(_("The mail could not be sent. Try again later."))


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
