"""Files of word vectors, as their tools write them."""

import numpy as np
import pytest

from cnrc_sts.base.errors import InputError
from cnrc_sts.networks.vector_files import read_vectors


def read(tmp_path, content):
    (tmp_path / "vectors").write_bytes(content)
    words, vectors = read_vectors(str(tmp_path / "vectors"), tmp_path)
    return dict(zip(words, vectors.tolist(), strict=True))


def test_a_word_may_hold_spaces(tmp_path):
    assert read(tmp_path, b"cat 1 2\n. . . 3 4\n") == {"cat": [1, 2], ". . .": [3, 4]}


def test_a_binary_vector_may_start_with_a_line_feed(tmp_path):
    values = b"\n\x00\x80\x3f\x00\x00\x00\x40"
    assert read(tmp_path, b"1 2\ncat " + values) == {"cat": np.frombuffer(values, "<f4").tolist()}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"2 2\ncat nan 1\ndog 1 2\n", "'cat' holds NaN"),
        (b"cat 1 2\ndog 1 inf\n", "'dog' holds NaN or infinity"),
        (b"cat 1.0 2.0\ndog 1.0 2.0 3.0\n", "as many numbers"),
        (b"cat 1.0 2.0\ndog 1.0\n", "as many numbers"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)
