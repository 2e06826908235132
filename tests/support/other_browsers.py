"""Debian's Firefox and WebKit (Safari's engine), which Playwright cannot drive.

Both take WebDriver's commands: Firefox on its own Marionette socket, so that no geckodriver is
needed, and WebKit through WebKitWebDriver.
"""

import contextlib
import json
import os
import signal
import socket
import subprocess

import httpx

from tests.support.programs import eventually, free_port, is_listening, program

WIDTH, HEIGHT = 1280, 860
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_FIND = """(selector, text) => [...document.querySelectorAll(selector)].find(
  (each) => each.getClientRects().length && each.textContent.includes(text))"""
_MIDDLE = f"""(selector, text) => {{
  const element = document.readyState === "complete" && ({_FIND})(selector, text);
  if (!element || element.closest("dialog")?.getAnimations().length) return null;
  element.scrollIntoView({{block: "nearest"}});
  const {{x, y, width, height}} = element.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  return element.contains(document.elementFromPoint(...middle)) && middle;
}}"""


class CommandFailed(Exception):
    pass


class Browser:
    """A subclass has `send`, and the pointer: `move_to`, `press` and `release`."""

    def open(self, url):
        self.send("Navigate", url=url)

    def reload(self):
        self.send("Refresh")

    def evaluate(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self.send("ExecuteScript", script=script, args=arguments)

    def wait_for(self, function, *arguments):
        """The first truthy result. A page that is on its way out cannot answer."""

        def result():
            with contextlib.suppress(CommandFailed):
                return self.evaluate(function, *arguments)

        try:
            return eventually(result, arguments or function)
        except AssertionError as error:
            error.add_note(self.evaluate("() => `${location}\\n${document.body.innerText}`"))
            raise

    def find(self, selector, text=""):
        """Waits for a visible element that has this text."""
        return self.wait_for(_FIND, selector, text)

    def click(self, selector, text=""):
        """With the pointer, once nothing covers it."""
        self.move_to(*self.wait_for(_MIDDLE, selector, text))
        self.press()
        self.release()

    def type(self, selector, text):
        self.send("ElementSendKeys", id=self.find(selector)[_ELEMENT], text=text)


@contextlib.contextmanager
def _running(command, folder, **options):
    """Ends the program's own children with it, and keeps its files out of the real home."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **options.pop("env", {})}
    with (folder / "output.log").open("a") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True, **options
        )
    try:
        yield process
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


class Firefox(Browser):
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # its greeting
        self.send("NewSession")

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        if error:
            raise CommandFailed(error["message"])
        return result and result.get("value")

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)) != b":":
            assert digit, "Firefox has closed its socket."
            length += digit
        return json.loads(self._stream.read(int(length)))

    def move_to(self, x, y):
        self._point(type="pointerMove", x=round(x), y=round(y))

    def press(self):
        self._point(type="pointerDown", button=0)

    def release(self):
        self._point(type="pointerUp", button=0)

    def _point(self, **action):
        self.send(
            "PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": [action]}]
        )


@contextlib.contextmanager
def firefox(folder):
    path, port = (
        program("firefox-esr", "firefox", install="Firefox (Debian: firefox-esr)"),
        free_port(),
    )
    preferences = {
        "marionette.port": port,
        "ui.prefersReducedMotion": 1,
        # It reaches only the test's own server, which has a numeric address.
        "network.dns.disabled": True,
        "network.proxy.type": 0,
    }
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
    (folder / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", folder]
    size = {"MOZ_HEADLESS_WIDTH": str(WIDTH), "MOZ_HEADLESS_HEIGHT": str(HEIGHT)}
    with _running(command, folder, env=size):
        eventually(lambda: is_listening(port), "Firefox", 120)
        with (
            socket.create_connection(("127.0.0.1", port), 120) as link,
            link.makefile("rwb") as stream,
        ):
            yield Firefox(stream)


class WebKit(Browser):
    """Its driver refuses pointer actions, so xdotool moves the virtual screen's own pointer."""

    _PATHS = {
        "Navigate": "url",
        "Refresh": "refresh",
        "ExecuteScript": "execute/sync",
        "ElementSendKeys": "element/{id}/value",
    }

    def __init__(self, driver, xdotool, display):
        self._driver, self._xdotool, self._display = driver, xdotool, display
        self._corner = None
        self._session = "/session/" + self._post("/session", {"capabilities": {}})["sessionId"]

    def send(self, command, **parameters):
        path = self._PATHS[command].format(**parameters)
        return self._post(f"{self._session}/{path}", parameters)

    def _post(self, path, body):
        answer = self._driver.post(path, json=body)
        if answer.is_error:
            raise CommandFailed(answer.text)
        return answer.json()["value"]

    def move_to(self, x, y):
        self._corner = self._corner or self._find_corner()
        self._run("mousemove", round(self._corner[0] + x), round(self._corner[1] + y))

    def press(self):
        self._run("mousedown", 1)

    def release(self):
        self._run("mouseup", 1)

    def _find_corner(self):
        """Of the page, on the screen."""
        self.evaluate("() => { onmousemove = (event) => { window.seen = [event.x, event.y] } }")
        self._run("mousemove", 300, 300)
        return [300 - each for each in self.wait_for("() => window.seen")]

    def _run(self, *arguments):
        command = [self._xdotool, *map(str, arguments)]
        subprocess.run(command, env={"DISPLAY": self._display}, check=True)


@contextlib.contextmanager
def webkit(folder):
    driver = program("WebKitWebDriver", install="WebKit's driver (Debian: webkit2gtk-driver)")
    xdotool, port = program("xdotool", install="xdotool"), free_port()
    with (
        _virtual_screen(folder) as display,
        _running(
            [driver, f"--port={port}"], folder, env={"DISPLAY": display, **_WITHOUT_A_DESKTOP}
        ),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client,
    ):
        eventually(lambda: is_listening(port), "WebKit's driver")
        yield WebKit(client, xdotool, display)


_WITHOUT_A_DESKTOP = {"NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


@contextlib.contextmanager
def _virtual_screen(folder):
    """Xvfb picks a free display, and writes its number once it is ready."""
    path = program("Xvfb", install="Xvfb (Debian: xvfb)")
    reading, writing = os.pipe()
    command = [path, "-displayfd", str(writing), "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with _running(command, folder, pass_fds=[writing]), os.fdopen(reading) as pipe:
        os.close(writing)
        yield f":{int(pipe.readline())}"
