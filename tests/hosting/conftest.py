import subprocess

import pytest


@pytest.fixture
def launch(tmp_path):
    """Starts a program in the test's folder, with only the variables that it is given."""
    processes = []

    def start(command, environment):
        with (tmp_path / "log").open("a") as log:
            options = {"env": environment, "cwd": tmp_path, "stdout": log, "stderr": log}
            processes.append(subprocess.Popen(command, **options))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()
    assert "Traceback" not in (tmp_path / "log").read_text()
