"""Learn a phrase-based translator into English from parallel text."""

import argparse

from cnrc_sts.cli.build_lexicon import add_corpus_arguments, corpora_of


def configure(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    parser.add_argument(
        "-o", "--output", required=True, metavar="FOLDER", help="where to save the translator"
    )
    parser.add_argument(
        "--english",
        action="append",
        default=[],
        metavar="FILE",
        help="more text for the language model, a sentence a line; may be repeated",
    )
    parser.add_argument(
        "--tuning", metavar="CORPUS", help="about 1,500 other pairs, on which to tune the feature weights"
    )
    parser.add_argument("--language", default="es", help="code of the foreign language (default: es)")


def run(arguments: argparse.Namespace) -> None:
    from cnrc_sts.translation.phrase_based.building import build_translator

    build_translator(
        corpora_of(arguments),
        arguments.output,
        dictionaries=arguments.dictionary,
        english=arguments.english,
        tuning=arguments.tuning,
        language=arguments.language,
        encoding=arguments.encoding,
    )
