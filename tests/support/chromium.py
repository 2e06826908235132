"""The Chromium on PATH, driven by Playwright."""

import contextlib

from playwright.sync_api import sync_playwright

from tests.support.programs import program

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 640, "height": 360}}

LAN_NAME = "cardroom.lan"
"""It leads to loopback, but a page served under it is no secure context."""
_ARGUMENTS = [
    "--disable-quic",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-software-rasterizer",  # no page uses WebGL, and each profile would set it up
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
]


@contextlib.contextmanager
def chromium():
    # The headless shell is the same engine without the browser's own windows, at half the cost.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = program(*names, install="Chromium (Debian: chromium)")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_ARGUMENTS)
        yield browser
        browser.close()
