"""The package, installed outside the checkout, serves the whole site."""

import os
import re
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.support.programs import ROOT, eventually, is_listening, program


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def built_wheel(directory):
    run(sys.executable, "-m", "build", "--outdir", directory, ROOT)
    return next(directory.glob("*.whl"))


def git_url(directory):
    program("git", install="git")
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.skipif(os.name != "posix", reason="uses a POSIX virtual environment")
@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_rouge_noir_serve_works_from_an_install(source, tmp_path, site_factory):
    home = tmp_path / "venv"
    venv.create(home)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    run(*pip, "install", "--no-deps", source(tmp_path))
    # The dependencies are borrowed, which saves a minute. Their folder's own .pth files are
    # not read, so the checkout stays out of reach.
    packages = next(home.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    site = site_factory(empty=True, ROUGE_NOIR_STATIC_DIR="")
    command = [home / "bin/rouge-noir", "serve", "--port", str(site.port)]
    site.process = subprocess.Popen(command, cwd=tmp_path, env=site.environment)
    try:
        eventually(lambda: is_listening(site.port), "the installed server")
        owner, visitor = site.player(), site.visitor()
        pages = ["/", "/guide", "/daily", "/races", "/leaderboards", "/accounts/signup/"]
        html = "".join(visitor.get(page).raise_for_status().text for page in pages)
        html += visitor.get("/service-worker.js").raise_for_status().text
        for name in set(re.findall(r'"(/static/[^"]+\.\w+)"', html)):
            visitor.get(name).raise_for_status()
        assert owner.game_socket(owner.new_game(deal="1")).play("t5-t6")["seq"] == 1
        eventually(lambda: owner.post("/api/v1/daily/attempt").is_success, "a first daily", 180)
    finally:
        site.close()
