import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from cnrc_sts.cli import main

# Apart from the user's own cache, yet kept between runs: converting models takes minutes.
os.environ.setdefault("CNRC_STS_CACHE", str(Path(__file__).parents[1] / ".pytest_cache" / "cnrc-sts"))

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="session")
def aligner():
    pytest.importorskip("eflomal", reason="building needs the `build` extra, which needs a C compiler")


@pytest.fixture(scope="session")
def gensim():
    return pytest.importorskip("gensim", reason="gensim has no wheel for this Python")


@pytest.fixture
def cli(capfd):
    """Run a command in this process."""

    def run(*arguments):
        capfd.readouterr()
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return Outcome(code, *capfd.readouterr())

    return run
