"""No container engine is needed: the compose file's commands and proxy run natively."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import httpx
import yaml
from twisted.web.http import HTTPFactory
from websockets.sync.client import connect

from games.accounts.models import User
from tests.support.programs import ROOT, eventually, free_port, is_listening, program
from tests.support.sockets import trusting

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]
OPERATIONS = (ROOT / "docs/operations.md").read_text()
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def test_the_files_agree_with_each_other():
    for service in SERVICES.values():
        assert "healthcheck" in service or ("build" in service and "\nHEALTHCHECK " in DOCKERFILE)
        assert set(service.get("depends_on", ())) <= set(SERVICES)
        for source in (volume.split(":")[0] for volume in service.get("volumes", ())):
            assert source in COMPOSE["volumes"] or (ROOT / source).exists()
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    webs = [f"{name}:8000" for name, each in SERVICES.items() if "serve" in each.get("command", ())]
    assert SERVICES["proxy"]["environment"]["UPSTREAMS"].split() == webs
    asked_for = set(re.findall(r"\$\{(\w+)", json.dumps(COMPOSE)))
    assert asked_for == set(re.findall(r"^(\w+)=", (ROOT / "deploy/example.env").read_text(), re.M))

    copied = [
        name for line in re.findall(r"^COPY (.+)", DOCKERFILE, re.M) for name in line.split()[:-1]
    ]
    assert sorted(copied) == sorted(
        re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.M)
    )
    assert all((ROOT / name).exists() for name in copied)
    assert re.findall(r"^USER (.+)", DOCKERFILE, re.M) == ["10001"]


def natively(command, port=None):
    """Only the address and port change, as every service shares this machine's loopback."""
    programs = {"rouge-noir": [sys.executable, str(ROOT / "manage.py")], "python": [sys.executable]}
    words = [word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(port)) for word in command]
    return programs[words[0]] + words[1:]


def test_the_services_serve_the_site_over_tls(launch, site_factory, postgres, redis, tmp_path):
    caddy = program("caddy", install="Caddy (Debian: caddy)")
    ports, public_port = {"web-1": free_port(), "web-2": free_port()}, free_port()
    url = f"https://localhost:{public_port}"
    site = site_factory(
        **{
            **SERVICES["worker"]["environment"],
            "DATABASE_URL": postgres.new_database(empty=True),
            "REDIS_URL": redis.url,
            "ROUGE_NOIR_URL": url,
            "ROUGE_NOIR_SECRET_KEY": "",
            "ROUGE_NOIR_RATE_LIMITS": "on",
            "ROUGE_NOIR_METRICS_TOKEN": "x" * 16,
        }
    )
    for name in (*ports, "worker"):
        launch(natively(SERVICES[name]["command"], ports.get(name)), site.environment)
    health_check = json.loads(re.search(r"HEALTHCHECK .*\n\s+CMD (.+)", DOCKERFILE)[1])
    for port in ports.values():
        eventually(lambda port=port: is_listening(port), "a web process")
        subprocess.run(natively(health_check, port), env={"no_proxy": "*"}, check=True)
    proxy = {
        "ROUGE_NOIR_URL": f"{url}/",
        "UPSTREAMS": " ".join(f"127.0.0.1:{port}" for port in ports.values()),
        "BIND": "127.0.0.1",
        "HTTP_PORT": str(free_port()),
        "HOME": str(tmp_path),
        "XDG_DATA_HOME": str(tmp_path),
        "PATH": f"{Path(caddy).parent}:{os.defpath}",
    }
    launch(
        [word.replace("/etc/caddy", f"{ROOT}/deploy") for word in SERVICES["proxy"]["command"]],
        proxy,
    )
    eventually(lambda: list(tmp_path.glob("caddy/certificates/*/localhost/*.json")), "TLS")
    trust = trusting(tmp_path / "caddy/pki/authorities/local/root.crt")

    with httpx.Client(base_url=url, verify=trust, trust_env=False, timeout=60) as browser:
        assert "max-age" in browser.get("/accounts/signup/").headers["Strict-Transport-Security"]

        def post(path, **body):
            csrf = {"X-CSRFToken": browser.cookies["rouge_noir_csrf"], "Origin": url}
            return browser.post(path, headers=csrf, **body)

        post("/accounts/signup/", data={"username": "ada", "password1": "a long enough phrase"})
        assert [
            cookie.secure for cookie in browser.cookies.jar if cookie.name == "rouge_noir_session"
        ] == [True]
        eventually(lambda: post("/api/v1/daily/attempt").status_code == 200, "the worker", 180)
        game = post("/api/v1/daily/attempt").json()["id"]
        assert (
            browser.get("/metrics", headers={"Authorization": f"Bearer {'x' * 16}"}).status_code
            == 404
        )
        cookie = {"Cookie": f"rouge_noir_session={browser.cookies['rouge_noir_session']}"}

    address = f"wss://localhost:{public_port}/ws/v1/games/{game}"
    options = {"ssl": trust, "origin": url, "additional_headers": cookie, "proxy": None}
    with connect(address, **options) as first, connect(address, **options) as second:
        first.recv(30), second.recv(30)
        first.send(json.dumps({"type": "move", "seq": 1, "move": "deal"}))
        assert json.loads(second.recv(30))["view"]["stock"] == 57
    check = natively(SERVICES["worker"]["healthcheck"]["test"][1:])
    eventually(lambda: subprocess.run(check, env=site.environment).returncode == 0, seconds=180)


def proxy_settings():
    caddy = program("caddy", install="Caddy (Debian: caddy)")
    command = [caddy, "adapt", "--config", ROOT / "deploy/Caddyfile", "--adapter", "caddyfile"]
    environment = {"ROUGE_NOIR_URL": "https://localhost", "UPSTREAMS": "web-1:8000"}
    config = json.loads(subprocess.check_output(command, env=environment))
    routes = config["apps"]["http"]["servers"]["srv0"]["routes"][0]["handle"][0]["routes"]
    return next(each for route in routes for each in route["handle"] if "upstreams" in each)


def test_the_proxy_drops_an_idle_connection_before_the_server_does():
    nanoseconds = proxy_settings()["transport"]["keep_alive"]["idle_timeout"]
    assert nanoseconds / 1e9 < HTTPFactory().timeOut


def test_the_proxy_keeps_a_process_whose_database_is_down(new_site, postgres):
    probe = proxy_settings()["health_checks"]["active"]["uri"]
    visitor = new_site(DATABASE_URL=postgres.new_database()).visitor()
    postgres.stop()
    try:
        assert [visitor.get(path).status_code for path in ("/healthz", probe)] == [503, 200]
    finally:
        postgres.start()


def test_ipv6_visitors_reach_the_proxy_with_their_own_address():
    for name in SERVICES["proxy"].get("networks", ["default"]):
        assert COMPOSE["networks"][name]["enable_ipv6"]


def documented_steps(site, folder, block):
    """Runs a block of docs/operations.md in `folder`, with `site` in place of the containers."""
    blocks = re.findall(r"```sh\n(docker compose.+?)```", OPERATIONS, re.DOTALL)
    for service in re.findall(r"compose (?:exec|run --rm -T|cp) ([\w-]+)", blocks[block]):
        assert "build" in SERVICES[service]
    (folder / "bin").mkdir(exist_ok=True)
    for name, script in {
        "rouge-noir": f'exec {shlex.join(natively(["rouge-noir"]))} "$@"',
        "docker": """case $2 in
            exec) shift 3; "$@";;
            run) shift 5; "$@";;
            cp) cp -r "$ROUGE_NOIR_DATA_DIR${3#*:/data}" "$4";;
        esac""",
    }.items():
        (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / "bin" / name).chmod(0o700)
    environment = {**site.environment, "PATH": f"{folder}/bin:{os.defpath}"}
    steps = blocks[block].replace("/tmp/", f"{folder}/")
    subprocess.run(["sh", "-ec", steps], env=environment, cwd=folder, check=True)


def test_the_documented_backup_works_twice_and_the_restore_in_a_new_container(
    site_factory, postgres, tmp_path
):
    old, new = (site_factory(DATABASE_URL=postgres.new_database()) for _ in range(2))
    for name in ("Ada", "Bo"):
        old.player(name)
        documented_steps(old, tmp_path, block=0)
    _first, second = sorted((tmp_path / "backups").iterdir())
    second.rename(second.with_name("NAME.sqlite3"))
    new.player("Cy")
    documented_steps(new, tmp_path, block=1)
    with new.database():
        assert [user.username for user in User.objects.order_by("pk")] == ["Ada", "Bo"]
