"""`build lexicon | translator | roles | comparer`."""

import argparse

from cnrc_sts.cli import build_comparer, build_lexicon, build_roles, build_translator

_RESOURCES = {
    "lexicon": build_lexicon,
    "translator": build_translator,
    "roles": build_roles,
    "comparer": build_comparer,
}


def configure(parser: argparse.ArgumentParser) -> None:
    resources = parser.add_subparsers(dest="resource", metavar="RESOURCE", required=True)
    for name, module in _RESOURCES.items():
        module.configure(resources.add_parser(name, help=module.__doc__, description=module.__doc__))


def run(arguments: argparse.Namespace) -> None:
    _RESOURCES[arguments.resource].run(arguments)
