import argparse

from cnrc_sts.assessment import named_sets
from cnrc_sts.cli import options


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    actions.add_parser("list", help="show the sets and their licences")
    fetch = actions.add_parser("fetch", help="download sets into the cache and print where they are")
    fetch.add_argument("names", metavar="NAME", nargs="+")
    fetch.add_argument(
        "--mirror", metavar="FOLDER", help="a folder or URL that holds NAME/FILE, in place of the origins"
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.action == "list":
        rows = [
            (
                name,
                each.languages,
                each.pairs,
                "{:g}-{:g}".format(*each.scale),
                "yes" if named_sets.is_fetched(name) else "",
                each.licence,
            )
            for name, each in named_sets.known_sets().items()
        ]
        options.print_table(rows, ["name", "languages", "pairs", "scale", "fetched", "licence"])
        return
    for name, entry in [(name, named_sets.known_set(name)) for name in arguments.names]:
        print(f"{name}\t{named_sets.fetch(name, mirror=arguments.mirror)}\tLicence: {entry.licence}")
