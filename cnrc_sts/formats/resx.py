"""The .resx files of .NET, and the .resw files of Windows apps."""

from collections.abc import Collection
from dataclasses import replace

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import Conventions, Locales
from cnrc_sts.formats.messages import Entry, Messages, are_identifiers, indexed, matched
from cnrc_sts.formats.originals import tag_in_path
from cnrc_sts.formats.rows import Layout, PairFile
from cnrc_sts.formats.xml_files import Element, root_of, text_of, without, write_document
from cnrc_sts.languages.codes import ENGLISH


def parse(path: PathLike, tag: str, layout: Layout, original: Messages | None) -> Messages:
    """The strings of a resource file."""
    root = root_of(path, "root")
    entries = (
        Entry(data.get("name", ""), data.sourceline, [text_of(data.find("value"))], data)
        for data in root.iterfind("data")
        if _is_text(data)
    )

    def write(output: PathLike | None, parts: Collection[Element]) -> None:
        write_document(output, without(root, parts))

    conventions = Conventions(likely=["dotnet"])
    return Messages(path, indexed(path, ((entry.key, entry) for entry in entries)), write, conventions)


def read(path: PathLike, layout: Layout) -> PairFile:
    """A translation that has no original file. Its keys are the originals, as ASP.NET Core has them."""
    target = parse(path, "", layout, None)
    originals = {key: entry._replace(pattern=[entry.key]) for key, entry in target.entries.items()}
    if not tag_in_path(path) or are_identifiers(originals):
        raise InputError(
            f"{path} holds one language, and no original was found for it: give it after that file"
        )
    return matched(replace(target, entries=originals), target, Locales(ENGLISH, tag_in_path(path)))


def _is_text(data: Element) -> bool:
    """Others are pictures, sizes and the like, or the form designer's own notes."""
    is_string = data.get("type", "System.String").partition(",")[0] == "System.String"
    return is_string and not data.get("mimetype") and not data.get("name", "").startswith(">>")
