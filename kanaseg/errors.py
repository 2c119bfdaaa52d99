"""The errors that users can mend, and how the commands report them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class KanasegError(ValueError):
    """Bad input or settings. The message is one line that names the cause and the remedy."""


class ModelError(KanasegError):
    """A model is missing, damaged or too new."""


@contextmanager
def reported(command: str, extra: str | None = None) -> Iterator[None]:
    """End a command with one line instead of a traceback. `extra` names what the command needs installed."""
    try:
        yield
    except (KanasegError, OSError) as error:
        sys.exit(f"{command}: {error}")
    except ModuleNotFoundError as error:
        if extra is None:
            raise
        sys.exit(f"{command}: {error.name} is not installed; install kanaseg with its extra, kanaseg[{extra}]")
    except KeyboardInterrupt:
        sys.exit(130)
