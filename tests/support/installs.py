"""The package, installed outside the checkout as a host would."""

import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.programs import ROOT, program


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.strip()


class Install:
    def __init__(self, home):
        if sys.platform == "win32":
            pytest.skip("uses a POSIX virtual environment")
        venv.create(home)
        self.home, self.program = home, home / "bin/rouge-noir"

    def pip(self, *arguments):
        borrowed = next(self.home.glob("lib/*/site-packages")) / "borrowed.pth"
        borrowed.unlink(missing_ok=True)  # or pip would see the checkout's own install
        python = self.home / "bin/python"
        run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", *arguments)
        # The dependencies are borrowed, which saves a minute. Their folder's own .pth files are
        # not read, so the checkout stays out of reach.
        borrowed.write_text(sysconfig.get_path("purelib"))


@dataclass
class Clone:
    path: Path

    @property
    def url(self):
        return f"git+{self.path.as_uri()}"

    def catch_up(self):
        """Returns the commit that it is then at."""
        commit = run("git", "-C", ROOT, "rev-parse", "HEAD")
        run("git", "-C", self.path, "reset", "--quiet", "--hard", commit)
        return commit


def clone_of_this_checkout(directory, commit):
    git = program("git", install="git")
    if subprocess.run([git, "-C", ROOT, "cat-file", "-e", commit], capture_output=True).returncode:
        pytest.skip(f"this copy has no commit {commit}: clone it with its history")
    run(git, "clone", "--quiet", ROOT, directory / "clone")
    run(git, "-C", directory / "clone", "checkout", "--quiet", "-B", "released", commit)
    return Clone(directory / "clone")
