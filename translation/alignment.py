"""Word alignment in both directions, by eflomal (a Bayesian HMM with fertility)."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.base.optional import require_extra
from cnrc_sts.text.cleaning import unaccent
from cnrc_sts.translation.corpus import ParallelCorpus, Text

_STEM = 5  # Words are aligned by their first letters, so that a rare form learns from its relatives.
_SAMPLERS = 2
_MAX_ITERATIONS = 200  # Left alone, eflomal gives a tiny corpus thousands.


class Alignment(NamedTuple):
    """For each token of a side, the position of its partner in the other side's sentence, or -1."""

    of_foreign: NDArray[np.int16]
    of_english: NDArray[np.int16]


def require_aligner() -> None:
    """Raise if eflomal is missing."""
    require_extra("build", "word alignment")


def align(corpus: ParallelCorpus) -> Alignment:
    """Align each side to the other. eflomal samples and takes no seed, so two runs differ slightly."""
    require_aligner()
    import eflomal

    usual_iterations = 5000 / (len(corpus.foreign.starts) - 1) ** 0.5
    aligner = eflomal.Aligner(n_samplers=_SAMPLERS, rel_iterations=min(1, _MAX_ITERATIONS / usual_iterations))
    with tempfile.TemporaryDirectory() as folder:
        forward, reverse = Path(folder, "forward"), Path(folder, "reverse")
        try:
            aligner.align(_stems(corpus.foreign), _stems(corpus.english), str(forward), str(reverse))
        except subprocess.CalledProcessError as error:
            raise ResourceError(
                f"eflomal stopped with status {error.returncode}: check the free memory and disk space"
            ) from error
        return Alignment(_partners(reverse, corpus.foreign, 0), _partners(forward, corpus.english, 1))


def _stems(text: Text) -> Iterator[str]:
    stems = [word if word[0].isdigit() else unaccent(word.lower())[:_STEM] or word for word in text.words]
    return map(" ".join, text._replace(words=stems).sentences())


def _partners(path: Path, text: Text, side: int) -> NDArray[np.int16]:
    """Read lines of `foreign-English` position pairs, in which each token of `side` occurs at most once."""
    lines = path.read_text(encoding="ascii").splitlines()
    links = np.fromstring(" ".join(lines).replace("-", " ").strip(), np.int16, sep=" ").reshape(-1, 2)
    starts = np.repeat(text.starts[:-1], [line.count("-") for line in lines])
    partners = np.full(len(text.ids), -1, np.int16)
    partners[starts + links[:, side]] = links[:, 1 - side]
    return partners


def partner_indices(partners: NDArray[np.int16], own: Text, other: Text) -> NDArray[np.int64]:
    """The partners as indices into `other.ids`, or -1."""
    starts = np.repeat(other.starts[:-1], np.diff(own.starts))
    return np.where(partners < 0, -1, starts + partners)
