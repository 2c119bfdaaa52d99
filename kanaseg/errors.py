"""The errors that users can mend, and how the commands report them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class KanasegError(ValueError):
    """Bad input or settings. The message is one line that names the cause and the remedy."""


class ModelError(KanasegError):
    """A model is missing, damaged or too new."""


@contextmanager
def reported(command: str, extra: str | None = None, status: int = 1) -> Iterator[None]:
    """End a command with one line instead of a traceback. `extra` names what the command needs installed."""
    try:
        yield
        return
    except KanasegError as error:
        cause = str(error)
    except OSError as error:
        cause = explained(error)
    except ModuleNotFoundError as error:
        if extra is None:
            raise
        cause = f"{error.name} is not installed; install kanaseg with its extra, kanaseg[{extra}]"
    except KeyboardInterrupt:
        sys.exit(130)
    if status == 1:
        sys.exit(f"{command}: {cause}")  # which lets a caller in Python see the message
    print(f"{command}: {cause}", file=sys.stderr)
    sys.exit(status)


def explained(error: OSError) -> str:
    """The path and what is wrong with it, without Python's error number and quotes."""
    cause = error.strerror or str(error)
    if not isinstance(error.filename, str | os.PathLike):
        return cause
    if isinstance(error, FileNotFoundError) and os.path.islink(error.filename):
        cause = f"links to {os.readlink(str(error.filename))}, which is missing"
    return f"{error.filename}: {cause}"
