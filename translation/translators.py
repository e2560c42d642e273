"""The interface that every translator has, and how to get one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from cnrc_sts.base.storage import SHIPPED, PathLike

SHIPPED_TRANSLATOR: Path = SHIPPED / "translator"


class Translator(Protocol):
    identity: dict[str, str]  # A checksum, and the revision of a Hub model.

    def translate(
        self, sentences: Sequence[str], toward: Sequence[str] | None = None, bias: str = "mt1"
    ) -> list[str]:
        """English for each sentence, leaning toward the wording of its entry in `toward` if it has one."""


def load_translator(
    name: PathLike | None = None, *, device: str = "cpu", threads: int | None = None
) -> Translator:
    """The shipped translator, a folder from `build translator`, or a sequence-to-sequence model.

    The last is a Hub name or a folder, and is the only kind that uses `device`.
    """
    folder = SHIPPED_TRANSLATOR if name is None else Path(name)
    if name is None or (folder.exists() and not (folder / "config.json").is_file()):
        from cnrc_sts.translation.phrase_based.translator import PhraseBasedTranslator

        return PhraseBasedTranslator.load(folder, threads=threads)
    from cnrc_sts.translation.neural import NeuralTranslator

    return NeuralTranslator(str(name), device=device, threads=threads)
