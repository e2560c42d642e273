"""Flags and output habits that several commands share."""

import argparse
import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from cnrc_sts.formats.scores import parse_number

if TYPE_CHECKING:
    from cnrc_sts.scoring.model import Model

Parser = argparse.ArgumentParser


def number(text: str) -> float:
    return parse_number(text)


def add_json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_encoding(parser: Parser) -> None:
    parser.add_argument("--encoding", help="the encoding of the input (default: UTF-8)")


def add_texts(parser: Parser) -> None:
    parser.add_argument("first", metavar="TEXT1", help="a text")
    parser.add_argument("second", metavar="TEXT2", help="the text to compare it with")


def add_inputs(parser: Parser) -> None:
    parser.add_argument(
        "input",
        metavar="INPUT",
        help="SemEval text, CSV, TSV, JSON Lines, xlsx, PO, XLIFF, TMX or a folder; - is stdin",
    )
    parser.add_argument(
        "second",
        metavar="INPUT2",
        nargs="?",
        help="with this, two parallel files of one text a line, or two JSON message files",
    )
    add_layout(parser)


def inputs(arguments: argparse.Namespace) -> list[str]:
    return [arguments.input] if arguments.second is None else [arguments.input, arguments.second]


def add_layout(parser: Parser) -> None:
    parser.add_argument("--columns", metavar="A,B", help="the two text columns, by name or by number from 1")
    parser.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether the table has a header row"
    )
    add_encoding(parser)


def add_device(parser: Parser) -> None:
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")


def _add_for_any_model(parser: Parser) -> None:
    add_device(parser)
    parser.add_argument(
        "--plugin",
        dest="plugins",
        metavar="FILE_OR_MODULE",
        action="append",
        help="Python code that defines features of your own; repeatable",
    )
    parser.add_argument(
        "--languages",
        default="auto",
        help="fr,en for French and then English, or fr+en for either order; any ISO 639-1 codes "
        "(default: auto, which expects Spanish and English unless the file says otherwise)",
    )


def add_model(parser: Parser) -> None:
    shipped = "balanced (default), fast, best, qa, emap, mt1, mt2, cosine, yisi, balanced@1, best@1, qa@1"
    parser.add_argument("--model", default="balanced", help=f"{shipped}, or the folder of a saved model")
    parser.add_argument("--translator", help="for MT models: a translator's folder, or a Hub name")
    parser.add_argument("--lexicon", metavar="FILE", help="from `build lexicon`, in place of the model's own")
    parser.add_argument("--encoder", help="for cosine and yisi: a sentence encoder's Hub name or folder")
    _add_for_any_model(parser)


def load_model(arguments: argparse.Namespace) -> "Model":
    from cnrc_sts.scoring.model import load

    return load(arguments.model, **picked(arguments, ["device", "translator", "lexicon", "encoder"]))


def add_run(parser: Parser) -> None:
    add_inputs(parser)
    add_model(parser)
    parser.add_argument(
        "--translations", metavar="FILE", help="for MT models: your English of each row's foreign side"
    )
    parser.add_argument("--cluster", metavar="ADDRESS", help="score on the workers of this Dask scheduler")
    parser.add_argument("--resume", action="store_true", help="continue a killed run to the same -o")
    add_jobs_and_errors(parser)


def add_jobs_and_errors(parser: Parser) -> None:
    parser.add_argument("--jobs", type=int, metavar="N", help="cores to use (default: all)")
    parser.add_argument("--on-error", choices=("stop", "skip"), default="stop", help="what a bad row does")


def add_training(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "data",
        metavar="DATA",
        nargs="+",
        help="a SemEval folder or file, a scored table, or a name from `data list`",
    )
    add("--preset", default="balanced", help="the recipe of a shipped model (default: balanced)")
    add("--features", metavar="A,B", help="exactly these features, groups or presets' features")
    add("--layer", choices=("linear", "svr", "boosting"), default="linear", help="the output layer")
    add("--gold", metavar="FILE", help="the scores of one input file")
    add(
        "--exclude",
        metavar="DATA",
        action="append",
        help="drop pairs that share a sentence with this; repeatable",
    )
    add("--folds", choices=("rows", "sets"), default="rows", help="hold out rows (default) or whole sets")
    add("--seed", type=int, default=0, help="for the folds (default: 0)")
    add("--ridge", type=number, help="the ridge penalty per pair; 0 is least squares (default: the preset's)")
    add("--encoder", help="a sentence encoder's Hub name or folder")
    add("--vectors", metavar="FILE", help="English word2vec, GloVe or fastText vectors")
    add("--lexicon", metavar="FILE", help="from `build lexicon`")
    add("--translator", help="a folder from `build translator`, or a Hub name")
    add("--roles", metavar="FOLDER", help="from `build roles`")
    add("--space", metavar="FOLDER", help="an English space from `relatedness build`, for esa, lsa and ssa")
    add_layout(parser)
    _add_for_any_model(parser)
    add_json(parser)


def picked(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in names}


def print_json(result: Any) -> None:
    print(json.dumps(result, indent=2, ensure_ascii=False))


def print_table(rows: Iterable[Sequence[Any]], header: Sequence[str], number_format: str = ".4f") -> None:
    from tabulate import tabulate

    print(tabulate(list(rows), header, floatfmt=number_format))
