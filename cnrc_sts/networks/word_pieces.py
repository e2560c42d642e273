"""A model's tokeniser, in a form that loads quickly."""

import json
import math
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from cnrc_sts.base.storage import cached_folder, checksum

_OTHER_SCRIPT = re.compile("[\u0250-\u1fff\u2600-\U0010ffff]")
_NEVER_MATCHED = "\x00"  # Cleaned text holds no control characters.


class WordPieces:
    """Loading a multilingual vocabulary takes longer than scoring a pair, mostly for its other scripts.

    So a Latin-script copy is tried first. Where it knows every character, its pieces are exactly the same.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        folder = cached_folder(f"tokenizers/latin-{checksum(path)[:12]}", self._write_latin)
        self._latin = _load(folder / "tokenizer.json")
        self._unknown: int | None = json.loads((folder / "unknown.json").read_bytes())

    def encode(self, text: str, *, add_special_tokens: bool = True) -> Any:
        if (latin := self._latin) is not None:
            pieces = latin.encode(text, add_special_tokens=add_special_tokens)
            if self._unknown not in pieces.ids:
                return pieces
            self._latin = latin = None  # Frees 100 MB before the whole vocabulary loads.
        return self._whole.encode(text, add_special_tokens=add_special_tokens)

    @cached_property
    def _whole(self) -> Any:
        return _load(self._path)

    def _write_latin(self, folder: Path) -> None:
        content = json.loads(self._path.read_bytes())
        model = content["model"]
        unknown = None if model.get("byte_fallback") else model.get("unk_id")  # Only unigram models have one.
        if unknown is not None:
            model["vocab"] = [
                [_NEVER_MATCHED if _OTHER_SCRIPT.search(piece) else piece, score]
                for piece, score in model["vocab"]
            ]
        (folder / "tokenizer.json").write_text(json.dumps(content))
        (folder / "unknown.json").write_text(json.dumps(unknown))


def paired_parts(
    tokenizer: WordPieces, first: str, second: str, longest: int, most: int
) -> list[tuple[list[int], list[int]]]:
    """The ids of two texts, cut into the same number of parts. Past `most`, evenly spaced ones are kept."""
    sides = [tokenizer.encode(text, add_special_tokens=False).ids for text in (first, second)]
    count = max(1, math.ceil(max(map(len, sides)) / longest))
    left, right = (np.array_split(np.array(side, int), count) for side in sides)
    kept = np.linspace(0, count - 1, min(count, most)).round().astype(int)
    return [(left[part].tolist(), right[part].tolist()) for part in kept]


def _load(path: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
