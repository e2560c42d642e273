"""`relatedness build | score | evaluate`."""

import argparse
import json
import os
from collections.abc import Sequence
from typing import Any

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.plots import check_plot_file
from cnrc_sts.formats.rows import Layout
from cnrc_sts.formats.scores import format_score
from cnrc_sts.relatedness import METHODS, Space, build_space, evaluate_relatedness, score_relatedness
from cnrc_sts.relatedness.evaluation import MEASURES, check_gold, plot_by_size
from cnrc_sts.relatedness.multilingual import Relatedness, load_spaces
from cnrc_sts.relatedness.pair_files import read_pairs, read_scored_pairs
from cnrc_sts.relatedness.terms import LANGUAGES


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    build = actions.add_parser("build", help="make one language's ESA, LSA and SSA space")
    build.add_argument(
        "corpus", metavar="CORPUS", help="MediaWiki XML dump, JSON Lines, a document a line, or a folder"
    )
    build.add_argument("--language", required=True, choices=LANGUAGES, help="of the corpus")
    build.add_argument("-o", "--output", required=True, metavar="DIR", help="folder to save the space in")

    score = actions.add_parser("score", help="print the relatedness of two words or texts, from 0 to 1")
    score.add_argument("text1", metavar="TEXT1")
    score.add_argument("text2", metavar="TEXT2")
    _add_scoring_options(score)

    evaluate = actions.add_parser("evaluate", help="correlate with gold scores, by the number of languages")
    evaluate.add_argument(
        "pairs", metavar="PAIRS", help="text, text and score, tab-separated; # starts a comment"
    )
    _add_scoring_options(evaluate)
    evaluate.add_argument("--columns", metavar="A,B[,SCORE]", help="of PAIRS, by name or by number from 1")
    evaluate.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether the files have one"
    )
    evaluate.add_argument("--json", action="store_true", help="print JSON, with each pair's score")
    evaluate.add_argument("--plot", metavar="FILE", help="save a plot against the number of languages")

    for action in (build, score, evaluate):
        action.add_argument("--encoding", help="of the text files (default: UTF-8)")


def _add_scoring_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--space", action="append", required=True, metavar="DIR", help="one for each language"
    )
    parser.add_argument("--method", required=True, type=str.lower, choices=METHODS)
    parser.add_argument("--language", choices=LANGUAGES, help="of the input (default: the first space's)")
    for flag, summary in (
        ("--lexicon", "a lexicon between LANG and English (Spanish has a shipped one)"),
        ("--translations", "the input in LANG: text and text, tab-separated, a line for each pair"),
    ):
        parser.add_argument(flag, action="append", default=[], metavar="LANG=FILE", help=summary)
    parser.add_argument(
        "--translator",
        metavar="T",
        help="for Spanish input and an English space: `shipped`, a folder or a Hub name",
    )


def run(arguments: argparse.Namespace) -> None:
    {"build": _build, "score": _score, "evaluate": _evaluate}[arguments.action](arguments)


def _build(arguments: argparse.Namespace) -> None:
    space = build_space(
        arguments.corpus, arguments.output, language=arguments.language, encoding=arguments.encoding
    )
    print(f"{arguments.output}: " + ", ".join(f"{size:,} {name}" for name, size in space.sizes.items()))


def _score(arguments: argparse.Namespace) -> None:
    pairs = [(arguments.text1, arguments.text2)]
    result = _score_pairs(pairs, load_spaces(arguments.space), Layout(encoding=arguments.encoding), arguments)
    print(format_score(result.scores[0]))


def _evaluate(arguments: argparse.Namespace) -> None:
    if arguments.plot:
        check_plot_file(arguments.plot)
    layout = Layout.of(arguments.columns, arguments.header, arguments.encoding)
    pairs, gold = read_scored_pairs(arguments.pairs, layout)
    spaces = load_spaces(arguments.space)
    check_gold(gold, arguments.language or spaces[0].language, [space.language for space in spaces])
    result = _score_pairs(pairs, spaces, Layout(None, layout.header, layout.encoding), arguments)
    report = evaluate_relatedness(result, gold)
    if arguments.plot:
        plot_by_size({result.source: report["by_size"]}, arguments.plot, arguments.method.upper())
    print(json.dumps(report) if arguments.json else _table(report))


def _score_pairs(
    pairs: Sequence[tuple[str, str]], spaces: Sequence[Space], layout: Layout, arguments: argparse.Namespace
) -> Relatedness:
    translations = _by_language("--translations", arguments.translations)
    return score_relatedness(
        pairs,
        spaces,
        arguments.method,
        language=arguments.language,
        lexicons=_by_language("--lexicon", arguments.lexicon),
        translations={language: read_pairs(path, layout) for language, path in translations.items()},
        translator=arguments.translator,
    )


def _by_language(flag: str, values: Sequence[str]) -> dict[str, str]:
    files: dict[str, str] = {}
    for value in values:
        language, _, path = value.partition("=")
        if language not in LANGUAGES or language in files or not path:
            raise InputError(
                f"{flag} {value}: give LANG=FILE, at most once for each of {', '.join(LANGUAGES)}"
            )
        files[language] = os.path.expanduser(path)  # A shell leaves a ~ after = as it is.
    return files


def _table(report: dict[str, Any]) -> str:
    from tabulate import tabulate

    rows = [[row["size"], *(row[name] for name in MEASURES)] for row in report["by_size"]]
    counts = "{n} pairs, {unknown} with an unknown word, {unscored} unscored".format(
        n=len(report["scores"]), **report
    )
    return f"{tabulate(rows, ['languages', *MEASURES], floatfmt='.4f')}\n{counts}"
