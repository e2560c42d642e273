"""Translate into English, a line out for each line in."""

import argparse

from cnrc_sts.base.storage import check_output_file
from cnrc_sts.formats.writers import text_output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="text with a sentence a line; '-' is standard input")
    parser.add_argument(
        "--translator",
        metavar="T",
        help="a folder from `build translator`, or the Hub name or folder of a sequence-to-sequence model "
        "(default: the shipped phrase-based translator)",
    )
    parser.add_argument(
        "--toward", metavar="FILE", help="English lines whose wording each translation favours"
    )
    parser.add_argument("-o", "--output", metavar="OUT", help="where to write (default: standard output)")
    parser.add_argument("--encoding", help="of the input files (default: UTF-8)")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu", help="for a neural translator")
    parser.add_argument(
        "--language", default="es", help="the code of what a neural translator reads (default: es)"
    )


def run(arguments: argparse.Namespace) -> None:
    from cnrc_sts.translation.files import translate_file
    from cnrc_sts.translation.translators import load_translator

    if arguments.output is not None:
        check_output_file(arguments.output, [arguments.file, arguments.toward])
    translator = load_translator(arguments.translator, device=arguments.device, language=arguments.language)
    with text_output(arguments.output) as output:
        for line in translate_file(translator, arguments.file, arguments.toward, arguments.encoding):
            print(line, file=output)
