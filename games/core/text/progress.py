from typing import Any

from tqdm import tqdm


def progress_bar(doing: str, total: int, unit: str) -> Any:
    """On standard error, and only if that is a terminal, so that logs and scripts get none."""
    return tqdm(desc=doing, total=total, unit=unit, unit_scale=True, disable=None, leave=False)
