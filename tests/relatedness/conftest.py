import pytest


@pytest.fixture(scope="session", autouse=True)
def dumps_need_a_parser():
    pytest.importorskip("mwparserfromhell", reason="it has no wheel for this Python")
