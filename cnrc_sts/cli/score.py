import argparse

from cnrc_sts.base.errors import warn
from cnrc_sts.cli import options
from cnrc_sts.formats.options import LanguageOptions
from cnrc_sts.formats.scores import format_score
from cnrc_sts.text.cleaning import clean


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_texts(parser)
    options.add_group(parser, LanguageOptions)
    options.add_model(parser)


def run(arguments: argparse.Namespace) -> None:
    model = options.load_model(arguments)
    if not (clean(arguments.first) and clean(arguments.second)):
        warn("a side is empty, so the pair scores 0")
    print(
        format_score(
            model.score(arguments.first, arguments.second, **options.given(arguments, LanguageOptions))
        )
    )
