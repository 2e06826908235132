"""The addresses that people type, and those that the server gives out."""

import subprocess
import sys

import ifaddr
import pytest

from games.core.http import network
from rouge_noir.management.commands.serve import where_to_find_it
from rouge_noir.version import version
from tests.support.programs import ROOT


@pytest.mark.parametrize(
    "page",
    ["/daily", "/play", "/guide", "/deal", "/players/Ann/games", "/account", "/api/v1/docs"],
)
def test_a_slash_at_the_end_leads_to_the_page(client, page):
    assert client.get(f"{page}/?a=%C3%A9").url == f"{page}?a=%C3%A9"
    assert client.post(f"{page}/").status_code == 308


@pytest.mark.parametrize("page", ["/accounts/email", "/admin", "/admin/accounts/user"])
def test_so_does_a_missing_one(admin_client, page):
    assert admin_client.get(page).url == f"{page}/"
    assert admin_client.get(page, follow=True).status_code == 200


@pytest.mark.parametrize("path", ["/nowhere/", "/%2Fexample.org/", "/api/v1/games/", "/admin/no/"])
def test_other_addresses_stay_unknown(admin_client, path):
    assert admin_client.get(path, follow=True).status_code == 404


@pytest.fixture
def laptop(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "tun0": "10.8.0.2",
        "wlan0": "192.168.1.20",
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_listening", ("0.0.0.0", 8000))


def test_serve_prints_the_addresses_that_phones_can_reach(laptop):
    assert where_to_find_it("0.0.0.0", 8000) == (
        "http://192.168.1.20:8000/ (also http://10.8.0.2:8000/)"
    )
    assert where_to_find_it("127.0.0.1", 8000) == "http://127.0.0.1:8000/"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("host", "peer", "told"),
    [
        ("127.0.0.1:8000", "127.0.0.1", True),
        ("localhost:8000", "::1", True),
        ("club.example", "127.0.0.1", False),
        ("localhost:8000", "172.17.0.1", False),
    ],
)
def test_only_the_hosts_own_pages_are_told_where_links_lead(client, laptop, host, peer, told):
    page = client.get("/guide", headers={"Host": host}, REMOTE_ADDR=peer).text
    assert ('data-shared-origin="http://192.168.1.20:8000"' in page) == told


@pytest.mark.skipif(not (ROOT / ".venv").exists(), reason="needs the .venv that `make run` makes")
def test_a_python_without_the_packages_hands_over_and_prints_our_version():
    bare_python = [sys._base_executable, "-S"]
    said = subprocess.check_output([*bare_python, ROOT / "manage.py", "--version"], text=True)
    assert said == f"Rouge et Noir {version()}\n"
