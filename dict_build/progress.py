"""Progress on long work."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(items: Iterable | None, name: str, **options: Any) -> tqdm:
    """A bar that quick work never shows, and that a log file gets twice a minute."""
    return tqdm(items, name, delay=2, mininterval=0.2 if sys.stderr.isatty() else 30, maxinterval=60, **options)
