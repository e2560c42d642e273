import pytest


@pytest.fixture(scope="session", autouse=True)
def spaces_need_gensim(gensim):
    return gensim
