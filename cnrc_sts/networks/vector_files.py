"""Files of word vectors: those of word2vec, GloVe and fastText, or a zip of them."""

import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import islice
from pathlib import Path

import numpy as np

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.optional import require_library
from cnrc_sts.formats.lines import open_binary
from cnrc_sts.networks.pooling import Floats

_MOST_WORDS = 1_000_000  # Such files list the commonest words first.
_FASTTEXT = b"\xba\x16\x4f\x2f"  # How a whole fastText model starts.
_NUMBER = re.compile(rb"[-+]?(?:[\d.]+(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)

Entries = Iterator[tuple[str, Floats]]


def read_vectors(path: str, scratch: Path) -> tuple[list[str], Floats]:
    """The words of a file, and a row for each. A zip file is unpacked in the folder `scratch`."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        try:
            entries = _entries(_unzipped(path, folder) if zipfile.is_zipfile(path) else path)
            words, vectors = zip(*islice(entries, _MOST_WORDS), strict=True)
            matrix = np.stack(vectors)
        except InputError:
            raise
        except (ValueError, EOFError, IndexError, TypeError, AssertionError, NotImplementedError) as error:
            raise InputError(
                f"{path} is not a whole word2vec, GloVe or fastText file, with as many numbers for each word"
            ) from error
    if not (is_finite := np.isfinite(matrix).all(axis=1)).all():
        raise InputError(f"{path}: the vector of {words[is_finite.argmin()]!r} holds NaN or infinity")
    return list(words), matrix


def _entries(path: str) -> Entries:
    with open_binary(path) as file:
        start = file.read(2**16)
    if start.startswith(_FASTTEXT):
        yield from _of_fasttext(path)
        return
    first, _, rest = start.lstrip().partition(b"\n")
    with open_binary(path) as file:
        if not re.fullmatch(rb"\d+ \d+\s*", first):
            size = len(first.split()) - 1
            yield from (_of_line(line, size) for line in file if line.strip())
            return
        count, size = map(int, file.readline().split())
        values = rest.partition(b"\n")[0].split()[1:]
        is_text = len(values) >= size and all(map(_NUMBER.fullmatch, values[-size:]))
        for _ in range(count):
            yield _of_line(file.readline(), size) if is_text else _of_binary(file, size)


def _of_line(line: bytes, size: int) -> tuple[str, Floats]:
    word, *values = line.rsplit(None, size)  # A few of the words of glove.840B hold spaces.
    if not values or re.search(rb" -?\d+\.\d+$", word):
        raise ValueError("too few numbers, or too many")
    return word.decode(errors="replace"), np.array(values, np.float32)


def _of_binary(file: BufferedIOBase, size: int) -> tuple[str, Floats]:
    word = bytearray()
    while (byte := file.read(1)) not in (b" ", b""):
        word += byte
    return word.lstrip(b"\n").decode(errors="replace"), np.frombuffer(file.read(4 * size), "<f4", size)


def _of_fasttext(path: str) -> Entries:
    require_library("gensim", "reading a fastText model, in place of its .vec file,")
    from gensim.models.fasttext import load_facebook_vectors

    loaded = load_facebook_vectors(path)
    return zip(loaded.index_to_key, loaded.vectors, strict=True)


def _unzipped(path: str, folder: str) -> str:
    """GloVe's zip files hold one set of vectors in several sizes. The largest is taken."""
    unzipped = os.path.join(folder, "vectors")
    try:
        with zipfile.ZipFile(path) as archive:
            members = sorted(archive.infolist(), key=lambda member: member.file_size)
            if len(members) > 1:
                warn(f"{path} holds several files, and {members[-1].filename} is used: unzip it for another")
            with archive.open(members[-1]) as packed, open(unzipped, "wb") as file:
                shutil.copyfileobj(packed, file)
    except (zipfile.BadZipFile, zlib.error, IndexError, RuntimeError) as error:
        raise InputError(f"{path} is not a whole zip file of word vectors: {error}") from error
    return unzipped
