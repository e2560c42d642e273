"""The `cnrc-sts` command. Each subcommand is a module with `configure(parser)` and `run(arguments)`.

`run` may return an exit status.
"""

import argparse
import importlib
import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence

from cnrc_sts.base.errors import StsError, StsWarning
from cnrc_sts.base.progress import show_progress
from cnrc_sts.base.version import VERSION

COMMANDS = {
    "score": "print the score of one pair",
    "predict": "score every pair of a file",
    "check": "list the errors in translation files",
    "align": "pair the sentences of two documents",
    "filter": "keep the rows that are translations",
    "threshold": "suggest --min-score from a labelled sample",
    "explain": "say why a pair gets its score",
    "features": "print the features of every pair",
    "train": "fit a model on scored pairs",
    "ablate": "cross-validate subsets of the features",
    "evaluate": "correlate system scores with gold scores",
    "compare": "test whether one system beats another",
    "translate": "translate into English",
    "data": "list and fetch the STS sets",
    "build": "learn a lexicon, translator, role labeller or comparer",
    "relatedness": "ESA, LSA and SSA across languages",
}


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="cnrc-sts", description="How close two texts in different languages are in meaning, from 0 to 5."
    )
    parser.add_argument("--version", action="version", version=f"cnrc-sts {VERSION}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if argv and argv[0] == name:  # The others are not imported, to start quickly.
            module = importlib.import_module(f"{__name__}.{name}")
            command.set_defaults(run=module.run)
            module.configure(command)
    return parser.parse_args(argv)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    text = message.for_command() if isinstance(message, StsWarning) else message
    print(f"cnrc-sts: warning: {text}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    show_progress()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A polite kill cleans up as Ctrl-C does.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", StsWarning)
            warnings.showwarning = _show_warning
            arguments = _parse(sys.argv[1:] if argv is None else argv)
            for plugin in getattr(arguments, "plugins", None) or ():
                importlib.import_module("cnrc_sts.features.plugins").load_plugin(plugin)
            status: int | None = arguments.run(arguments)
            sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except StsError as error:
        print(f"cnrc-sts: error: {error.for_command()}", file=sys.stderr)
        return 2
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        print(f"cnrc-sts: error: {error.strerror or error}{where}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("cnrc-sts: interrupted", file=sys.stderr)
        return 130
    finally:
        signal.signal(signal.SIGTERM, previous)
    return status or 0
