"""The version. The build runs this file by itself, so it imports only the standard library."""

import os
import subprocess
from functools import cache
from importlib import metadata
from pathlib import Path

RELEASE = "2.0.0"


@cache
def version() -> str:
    """From git it names the commit too, since pip upgrades only when the version differs."""
    source = Path(__file__).parents[1]
    if not (source / "pyproject.toml").is_file():
        return metadata.version("rouge-et-noir")
    command = ["git", f"--git-dir={source / '.git'}", "log", "-1", "--no-show-signature"]
    # Left to itself, git abbreviates one commit differently in clones of different sizes.
    command += ["--format=%cd.g%h", "--abbrev=10", "--date=format-local:%Y%m%d%H%M%S"]
    try:
        commit = subprocess.run(
            command, env={**os.environ, "TZ": "UTC"}, capture_output=True, text=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return RELEASE
    return f"{RELEASE}+{commit.stdout.strip()}"
