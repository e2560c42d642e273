"""From a corpus to a saved space."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from cnrc_sts.base.errors import InputError, StsError, warn
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import PathLike, atomic_folder, checksum, write_manifest
from cnrc_sts.relatedness.space import FORMAT_VERSION, Space
from cnrc_sts.relatedness.terms import Analyser, check_language


def build_space(corpus: PathLike, output: PathLike, *, language: str, encoding: str | None = None) -> Space:
    """Read `corpus` once and save its ESA, LSA and SSA models in the folder `output`.

    The corpus is a MediaWiki XML dump, JSON Lines, a text file with a document a line, or a folder
    with a document a file.
    """
    check_language(language)
    if Path(output).resolve().is_relative_to(Path(corpus).resolve()):
        raise InputError(f"{output} is in the corpus {corpus}: choose another place for the output")
    with atomic_folder(output, "space") as folder:
        # Beside the output, since the system's temporary folder is often small or held in memory.
        with TemporaryDirectory(dir=folder) as scratch:
            try:
                sizes = _build(corpus, language, encoding, folder, Path(scratch))
            except sqlite3.OperationalError as error:
                raise StsError(f"cannot write {output}: {error}") from error
        manifest = {"language": language, "checksum": checksum(folder), "sizes": sizes}
        write_manifest(folder, "space", FORMAT_VERSION, manifest)
    return Space.load(output)


def _build(
    corpus: PathLike, language: str, encoding: str | None, folder: Path, scratch: Path
) -> dict[str, int]:
    import numpy as np

    from cnrc_sts.relatedness import esa, lsa, ssa
    from cnrc_sts.relatedness.concepts import Concepts
    from cnrc_sts.relatedness.corpus import read_corpus
    from cnrc_sts.relatedness.index import index_corpus
    from cnrc_sts.relatedness.weighting import FEWEST_WORDS, WeightedArticles

    with closing(Concepts(scratch / "links.db")) as concepts:
        pages = track(read_corpus(corpus, encoding), "Reading", unit=" pages")
        index = index_corpus(pages, Analyser(language), concepts, scratch / "words")
        articles = WeightedArticles(index) if index.terms else None
        if articles is None or not articles.idf.any():
            raise InputError(
                f"{corpus} has too little text: a space needs at least two different documents "
                "(pages of a dump, lines of a file, or files of a folder)"
            )
        if articles.keeps_short:
            warn(f"{corpus} is mostly documents of under {FEWEST_WORDS} content words, so those are kept")
        concepts.resolve()
        stand_ins = ssa.needs_stand_ins(index, concepts)
        if stand_ins:
            warn(f"{corpus} has few links or titles, so SSA takes its words as the concepts")
        ssa.build_ssa(index, None if stand_ins else concepts, folder, scratch)
    esa.build_esa(index, articles, folder, scratch)
    lsa.build_lsa(articles, folder)
    np.save(folder / "idf.npy", articles.idf)
    (folder / "terms.json").write_text(json.dumps(index.terms, ensure_ascii=False), encoding="utf-8")
    return {
        "articles": articles.count,
        "words": int(index.batches.bounds[-1]),
        "terms": len(index.terms),
        "concepts": 0 if stand_ins else concepts.count,
    }
