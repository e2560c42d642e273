import argparse
import sys

from cnrc_sts.aligning.aligner import FORMATS, align_files
from cnrc_sts.base.errors import InputError
from cnrc_sts.cli import options
from cnrc_sts.networks.hub import DEFAULT_ENCODER


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("first", metavar="DOCUMENT1", help="text, SRT or WebVTT")
    add("second", metavar="DOCUMENT2", help="its translation")
    add("--lines", action="store_true", help="each line, or each cue, is a sentence")
    add("-o", "--output", metavar="OUT", action="append", help="default: standard output")
    add("--format", choices=FORMATS, help="default: by the ending of OUT, else semeval")
    add("--languages", default="auto", metavar="A,B", help="for TMX and tables (default: identify them)")
    add("--encoder", default=DEFAULT_ENCODER, help="a Hub name or folder (default: %(default)s)")
    options.add_encoding(parser)
    options.add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    output, *others = arguments.output or [None]
    if others:
        raise InputError("`align` writes both sides to one file: give -o once")
    names = ["first", "second", "lines", "format", "languages", "encoding", "encoder", "device"]
    links = align_files(output=output, **options.picked(arguments, names))
    if sys.stderr.isatty():
        pairs = sum(all(link["texts"]) for link in links)
        print(f"Pairs: {pairs:,}. Unmatched sentences: {len(links) - pairs:,}.", file=sys.stderr)
