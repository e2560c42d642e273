"""Flags and output habits that several commands share."""

import argparse
import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, get_args

from cnrc_sts.base.options import declared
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


def inputs(arguments: argparse.Namespace) -> list[str]:
    return [arguments.input] if arguments.second is None else [arguments.input, arguments.second]


def add_device(parser: Parser) -> None:
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")


def add_plugins(parser: Parser) -> None:
    parser.add_argument(
        "--plugin",
        dest="plugins",
        metavar="FILE_OR_MODULE",
        action="append",
        help="Python code that defines features of your own; repeatable",
    )


def add_model(parser: Parser) -> None:
    shipped = "balanced (default), fast, best, qa, emap, mt1, mt2, cosine, yisi"
    parser.add_argument("--model", default="balanced", help=f"{shipped}, or the folder of a saved model")
    parser.add_argument("--translator", help="for MT models: a translator's folder, or a Hub name")
    parser.add_argument("--lexicon", metavar="FILE", help="from `build lexicon`, in place of the model's own")
    parser.add_argument("--encoder", help="for cosine and yisi: a sentence encoder's Hub name or folder")
    add_device(parser)
    add_plugins(parser)


def load_model(arguments: argparse.Namespace) -> "Model":
    from cnrc_sts.scoring.loading import load

    return load(arguments.model, **picked(arguments, ["device", "translator", "lexicon", "encoder"]))


def add_group(parser: Parser, group: type) -> None:
    """Add a flag for each option of a group. One that the user leaves out is not passed on."""
    for name, (kind, option) in declared(group).items():
        kinds, summary = {kind, *get_args(kind)}, option.help
        settings: dict[str, Any] = {"metavar": option.metavar, "choices": option.choices}
        if bool in kinds:
            settings = {"action": argparse.BooleanOptionalAction if option.default is None else "store_true"}
        elif option.is_repeatable:
            settings["action"], summary = "append", f"{summary}; repeatable"
        else:
            settings["type"] = int if int in kinds else number if float in kinds else str
            summary += "" if option.default is None else f" (default: {option.default})"
        parser.add_argument(
            f"--{name.replace('_', '-')}", default=argparse.SUPPRESS, help=summary, **settings
        )


def given(arguments: argparse.Namespace, group: type) -> dict[str, Any]:
    """The options of a group that the user gave."""
    return {name: value for name, value in vars(arguments).items() if name in declared(group)}


def picked(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in names}


def print_json(result: Any) -> None:
    print(json.dumps(result, indent=2, ensure_ascii=False))


def print_table(rows: Iterable[Sequence[Any]], header: Sequence[str], number_format: str = ".4f") -> None:
    from tabulate import tabulate

    print(tabulate(list(rows), header, floatfmt=number_format))
