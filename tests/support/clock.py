"""Running a site at another date."""

import time


def clock_set_to(moment, directory):
    """Settings for a site whose processes all take this instant for `moment`."""
    offset = moment.timestamp() - time.time()
    (directory / "sitecustomize.py").write_text(
        f"import time, time_machine\ntime_machine.travel(time.time() + {offset}).start()\n"
    )
    return {"PYTHONPATH": str(directory), "PYTHONDONTWRITEBYTECODE": "1"}
