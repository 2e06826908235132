"""The package, installed outside the checkout, serves the whole site."""

import re
import sys

from rouge_noir.version import version
from tests.support.installs import Install, run
from tests.support.programs import ROOT, eventually


def test_rouge_noir_serve_works_from_a_wheel(tmp_path, site_factory):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    install = Install(tmp_path / "venv")
    install.pip(next(tmp_path.glob("*.whl")))
    site = site_factory(empty=True, workers=True, ROUGE_NOIR_STATIC_DIR="")
    site.program = [install.program]
    assert site.succeed("--version").stdout == f"Rouge et Noir {version()}\n"
    unit = site.succeed("config", "systemd", "cards.example").stdout
    assert f'ExecStart="{install.program}" serve' in unit
    site.start()
    try:
        owner, visitor = site.player(), site.visitor()
        pages = ["/", "/guide", "/daily", "/races", "/accounts/signup/"]
        html = "".join(visitor.get(page).raise_for_status().text for page in pages)
        html += visitor.get("/service-worker.js").raise_for_status().text
        for name in set(re.findall(r'"(/static/[^"]+\.\w+)"', html)):
            visitor.get(name).raise_for_status()
        assert owner.game_socket(owner.new_game(deal="1")).play("t5-t6")["seq"] == 1
        eventually(lambda: owner.post("/api/v1/daily/attempt").is_success, "a first daily", 180)
    finally:
        site.close()
