#!/usr/bin/env python
"""The `rouge-noir` command, for a checkout. Any Python hands over to the one in `.venv`."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path


def run_in_venv() -> None:
    venv = Path(__file__).resolve().parent / ".venv"
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists() or Path(sys.prefix).resolve() == venv.resolve():
        sys.exit("Rouge et Noir is not installed yet. Run `make run`, or see README.md.")
    command = [str(python), *sys.argv]
    if os.name == "nt":  # it has no true exec
        sys.exit(subprocess.call(command))
    os.execv(python, command)


if __name__ == "__main__":
    if not all(map(find_spec, ("django", "channels", "ninja"))):
        run_in_venv()

    from rouge_noir.cli import main

    main()
