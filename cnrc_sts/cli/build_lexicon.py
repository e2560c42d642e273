"""Align parallel text and keep each word's likeliest translations."""

import argparse
from typing import TYPE_CHECKING

from cnrc_sts.base.errors import InputError

if TYPE_CHECKING:
    from cnrc_sts.translation.corpus import Source


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora", nargs="*", metavar="CORPUS", help="lines of foreign text, a tab and English"
    )
    parser.add_argument(
        "--parallel",
        nargs=2,
        action="append",
        default=[],
        metavar=("FOREIGN", "ENGLISH"),
        help="a corpus in two files with a sentence a line; may be repeated",
    )
    parser.add_argument(
        "--dictionary",
        action="append",
        default=[],
        metavar="FILE",
        help="lines of a foreign word, a tab and its English, as extra training pairs; may be repeated",
    )
    parser.add_argument("--encoding", help="of the input files (default: UTF-8)")


def corpora_of(arguments: argparse.Namespace) -> list["Source"]:
    if not arguments.corpora and not arguments.parallel:
        raise InputError("give a CORPUS, or --parallel FOREIGN ENGLISH")
    return [*arguments.corpora, *map(tuple, arguments.parallel)]


def configure(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="where to save the lexicon")
    parser.add_argument(
        "--language", help="code of the foreign language (default: identified from the corpus)"
    )


def run(arguments: argparse.Namespace) -> None:
    from cnrc_sts.translation.lexicon_building import build_lexicon

    build_lexicon(
        corpora_of(arguments),
        arguments.output,
        dictionaries=arguments.dictionary,
        language=arguments.language,
        encoding=arguments.encoding,
    )
