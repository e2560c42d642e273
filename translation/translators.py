"""The interface that every translator has, and how to get one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from cnrc_sts.base.storage import SHIPPED, PathLike
from cnrc_sts.languages.codes import SPANISH, Language, checked_language
from cnrc_sts.networks.hub import HubModel

SHIPPED_TRANSLATOR: Path = SHIPPED / "translator"


class Translator(Protocol):
    identity: dict[str, str]  # A checksum, and the revision of a Hub model.

    def translate(
        self, sentences: Sequence[str], toward: Sequence[str] | None = None, bias: str = "mt1"
    ) -> list[str]:
        """English for each sentence, leaning toward the wording of its entry in `toward` if it has one."""


def load_translator(
    name: PathLike | None = None,
    *,
    device: str = "cpu",
    threads: int | None = None,
    language: str = SPANISH,
    revision: str | None = None,
) -> Translator:
    """The shipped translator, a folder from `build translator`, or a sequence-to-sequence model.

    The last is a Hub name or a folder. It alone uses `device`, `revision` and `language`, the code of the
    language that it reads.
    """
    folder = SHIPPED_TRANSLATOR if name is None else Path(name)
    if _is_phrase_based(folder):
        from cnrc_sts.translation.phrase_based.translator import PhraseBasedTranslator

        return PhraseBasedTranslator.load(folder, threads=threads)
    from cnrc_sts.translation.neural import NeuralTranslator

    return NeuralTranslator(
        HubModel(str(name), revision), checked_language(language), device=device, threads=threads
    )


def source_language(name: PathLike) -> Language | None:
    """The language that a translator reads, without loading it. A neural one does not record it."""
    if not _is_phrase_based(Path(name)):
        return None
    from cnrc_sts.translation.phrase_based.tables import read_language

    return read_language(name)


def _is_phrase_based(folder: Path) -> bool:
    return folder.exists() and not (folder / "config.json").is_file()
