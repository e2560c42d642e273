"""Files of word vectors: those of word2vec, GloVe and fastText, or a zip of them."""

import os
import re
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
_WORD_THEN_NUMBER = re.compile(rb"[^ ]+ -?\d")

Entries = Iterator[tuple[str, Floats]]


def read_vectors(path: str, scratch: Path) -> tuple[list[str], Floats]:
    """The words of a file, and a row for each. A zip file is unpacked in the folder `scratch`."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        try:
            entries = _entries(_unzipped(path, folder) if zipfile.is_zipfile(path) else path)
            words, vectors = zip(*islice(entries, _MOST_WORDS), strict=True)
            return list(words), np.stack(vectors)
        except InputError:
            raise
        except (ValueError, EOFError, IndexError, TypeError, AssertionError, NotImplementedError) as error:
            raise InputError(
                f"{path} is not a whole word2vec, GloVe or fastText file: {str(error)[:120]}"
            ) from error


def _entries(path: str) -> Entries:
    with open_binary(path) as file:
        start = file.read(4096)
    if start.startswith(_FASTTEXT):
        yield from _of_fasttext(path)
        return
    first, _, rest = start.partition(b"\n")
    with open_binary(path) as file:
        if not re.fullmatch(rb"\d+ \d+\s*", first):
            yield from map(_of_line, filter(bytes.strip, file))
            return
        count, size = map(int, file.readline().split())
        is_text = re.fullmatch(rb"\S+[ \d.eE+-]*\r?", rest.partition(b"\n")[0])
        for _ in range(count):
            yield _of_line(file.readline()) if is_text else _of_binary(file, size)


def _of_line(line: bytes) -> tuple[str, Floats]:
    word, values = line.rstrip().split(b" ", 1)
    return word.decode(errors="replace"), np.array(values.split(), np.float32)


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
                # A few of the words of glove.840B hold spaces.
                is_text = members[-1].filename.endswith(".txt")
                file.writelines(line for line in packed if not is_text or _WORD_THEN_NUMBER.match(line))
    except (zipfile.BadZipFile, zlib.error, IndexError, RuntimeError) as error:
        raise InputError(f"{path} is not a whole zip file of word vectors: {error}") from error
    return unzipped
