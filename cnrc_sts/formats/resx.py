"""The .resx files of .NET, and the .resw files of Windows apps."""

from collections.abc import Collection

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import Conventions
from cnrc_sts.formats.messages import Entry, Messages, indexed
from cnrc_sts.formats.rows import Layout
from cnrc_sts.formats.xml_files import Element, root_of, text_of, without, write_document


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


def _is_text(data: Element) -> bool:
    """Others are pictures, sizes and the like, or the form designer's own notes."""
    is_string = data.get("type", "System.String").partition(",")[0] == "System.String"
    return is_string and not data.get("mimetype") and not data.get("name", "").startswith(">>")
