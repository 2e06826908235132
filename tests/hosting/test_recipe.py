"""The small public site of docs/hosting.md, behind the real Caddy and nginx.

systemd checks the unit but does not run it. The unit's command and variables run natively.
"""

import io
import json
import re
import shlex
import subprocess

import httpx
import pytest
from django.core.management import CommandError, call_command
from websockets.sync.client import connect

from games.core.models import Counter
from tests.support.accounts import PASSWORD
from tests.support.programs import ROOT, eventually, free_port, is_listening, program
from tests.support.sockets import trusting


def printed(*arguments):
    call_command("config", *arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    analyze = program("systemd-analyze", install="systemd (Debian: systemd)")
    (unit := tmp_path / "rouge-noir.service").write_text(printed("systemd", "cards.example"))
    checked = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    # It only warns of a line that it does not understand.
    assert (checked.returncode, "rouge-noir" in checked.stdout + checked.stderr) == (0, False)


def test_the_manuals_commands_use_the_units_user_and_folder():
    manual, unit = (ROOT / "docs/hosting.md").read_text(), printed("systemd", "cards.example")
    user, folder = re.search(r"alias rouge-noir='sudo -u (\S+) (\S+) ", manual).groups()
    assert {f"User={user}", f"Environment={folder}"} <= set(unit.splitlines())
    assert set(re.findall(r"rouge-noir config (\w+)", manual)) == {"systemd", "caddy", "nginx"}


@pytest.mark.parametrize("typed", [" https://Bücher.example/ ", "xn--bcher-kva.example"])
def test_the_name_can_be_typed_as_an_address(typed):
    assert printed("Caddy", typed).startswith("xn--bcher-kva.example {")


@pytest.mark.parametrize("typed", ["http://a.example", "a.example/play", "a;b", "a.example:81", ""])
def test_what_is_not_a_sites_name_is_refused(typed):
    with pytest.raises(CommandError, match="is not an https site's name"):
        printed("nginx", typed)


def caddy(folder, port, upstream):
    """Returns the command, and where it puts its certificate authority."""
    site = printed("caddy", "localhost").replace("localhost", f"localhost:{port}")
    local = f"admin off\nskip_install_trust\nhttp_port {free_port()}\ndefault_bind 127.0.0.1"
    (folder / "Caddyfile").write_text(f"{{\n{local}\n}}\n{site.replace(':8000', f':{upstream}')}")
    command = [program("caddy", install="Caddy (Debian: caddy)"), "run"]
    return command, folder / "caddy/pki/authorities/local/root.crt"


def nginx(folder, port, upstream):
    server = program("nginx", install="nginx (Debian: nginx-light)", also_in=["/usr/sbin"])
    make = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=test"
    make = [program("openssl", install="OpenSSL"), *make.split()]
    subprocess.run([*make, "-addext", "subjectAltName=DNS:localhost"], cwd=folder, check=True)
    site = re.sub(r" *listen \[::\].*\n", "", printed("nginx", "localhost"))
    for shipped, here in {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8000": f":{upstream}",
        "/etc/letsencrypt/live/localhost": str(folder),
    }.items():
        site = site.replace(shipped, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    around = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{around} http {{ access_log off; {scratch} {site} }}")
    return [server, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder / "fullchain.pem"


@pytest.mark.parametrize("proxy", [caddy, nginx])
def test_the_units_site_works_behind_a_proxy(proxy, launch, site_factory, tmp_path):
    site, port = site_factory(empty=True, DATABASE_URL=""), free_port()
    url = f"https://localhost:{port}"
    unit = printed("systemd", "localhost").replace("https://localhost", url)
    unit = unit.replace("/var/lib/rouge-noir", str(site.directory)).replace("8000", str(site.port))
    variables = dict(re.findall(r"^Environment=(\w+)=(.+)", unit, re.MULTILINE))
    variables["ROUGE_NOIR_METRICS_TOKEN"] = "x" * 16
    server = launch(shlex.split(re.search(r"^ExecStart=(.+)", unit, re.MULTILINE)[1]), variables)
    command, authority = proxy(tmp_path, port, site.port)
    launch(command, {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)})
    eventually(lambda: is_listening(site.port) and is_listening(port) and authority.exists())
    trust = trusting(authority)

    # Another address on loopback, so that the site can be seen to tell it from the proxy's.
    link = httpx.HTTPTransport(verify=trust, local_address="127.0.0.2")
    with httpx.Client(base_url=url, transport=link, timeout=60) as browser:

        def post(path, **body):
            headers = {"X-CSRFToken": browser.cookies["rouge_noir_csrf"], "Origin": url}
            return browser.post(path, headers={**headers, "X-Forwarded-For": "192.0.2.1"}, **body)

        assert "max-age" in browser.get("/accounts/signup/").headers["Strict-Transport-Security"]
        post("/accounts/signup/", data={"username": "ada", "password1": PASSWORD})
        game = post("/api/v1/games").raise_for_status().json()["id"]
        token = {"Authorization": f"Bearer {'x' * 16}"}
        assert browser.get("/metrics", headers=token).status_code == 404
        assert browser.get("/account/data").raise_for_status().json()["games"][0]["id"] == game
        cookie = {"Cookie": f"rouge_noir_session={browser.cookies['rouge_noir_session']}"}
    with site.database():
        assert Counter.objects.get(key__startswith="sign-ups:").key == "sign-ups:127.0.0.2"

    options = {"ssl": trust, "origin": url, "additional_headers": cookie, "proxy": None}
    with connect(f"wss://localhost:{port}/ws/v1/games/{game}", **options) as tab:
        tab.recv(30)
        tab.send(json.dumps({"type": "move", "seq": 1, "move": "deal"}))
        assert json.loads(tab.recv(30))["view"]["stock"] == 57
        eventually(lambda: site.backups, "the daily backup")
        server.terminate()
        assert server.wait(20) == 0
