import argparse
import sys

from cnrc_sts.aligning.aligner import FORMATS, align_files
from cnrc_sts.cli import options
from cnrc_sts.networks.hub import DEFAULT_ENCODER


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("first", metavar="DOCUMENT1", help="text, SRT or WebVTT")
    add("second", metavar="DOCUMENT2", help="its translation")
    add("--lines", action="store_true", help="each line, or each cue, is a sentence")
    add("-o", "--output", metavar="OUT", help="default: standard output")
    add("--format", choices=FORMATS, help="default: by the ending of OUT, else semeval")
    add("--languages", default="auto", metavar="A,B", help="for TMX and tables (default: identify them)")
    add("--encoder", default=DEFAULT_ENCODER, help="a Hub name or folder (default: %(default)s)")
    options.add_encoding(parser)
    options.add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    names = ["first", "second", "output", "lines", "format", "languages", "encoding", "encoder", "device"]
    links = align_files(**options.picked(arguments, names))
    if sys.stderr.isatty():
        pairs = sum(all(link["texts"]) for link in links)
        print(f"Pairs: {pairs:,}. Unmatched sentences: {len(links) - pairs:,}.", file=sys.stderr)
