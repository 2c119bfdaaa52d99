import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

COMMAND = [sys.executable, "-c", "from kanaseg.cli.serve import main; main()"]


@pytest.fixture(scope="session")
def serving():
    """Runs kanaseg-serve on a free port, and gives its address. It may print nothing but that."""

    @contextmanager
    def serve(*arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen([*COMMAND, "--port", "0", *arguments], **pipes) as process:
            try:
                first = process.stdout.readline()
                assert first.startswith("Open "), first + process.stdout.read()
                yield first.split()[1]
            finally:
                process.terminate()
            assert process.stdout.read() == ""

    return serve


@pytest.fixture(scope="package")
def address(serving):
    with serving() as found:
        yield found


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, trust_env=False, timeout=120) as made:
        yield made
