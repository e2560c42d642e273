"""TMX translation memories, read and written as streams."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from lxml import etree

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.base.version import VERSION
from cnrc_sts.formats.catalogues import OtherLanguagesError, catalogue, declared, unit_row
from cnrc_sts.formats.rows import Layout, PairFile, Place, Row, Unit, peek
from cnrc_sts.formats.writers import NOT_XML, text_output
from cnrc_sts.formats.xml_files import Element, closed_elements, name_of, segment_text
from cnrc_sts.languages.codes import language_of
from cnrc_sts.languages.expectation import LanguagePair

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class _Entry(NamedTuple):
    line: int
    key: str
    texts: dict[str, str]  # By language tag, in lower case.
    raw: str


class _Memory:
    """Its `header` is known once the first entry has been read."""

    def __init__(self, path: PathLike) -> None:
        self.path, self.header, self.source_tag = path, "", ""

    def entries(self) -> Iterator[_Entry]:
        for element in closed_elements(self.path, "tmx"):
            if name_of(element) == "header":
                self.header, self.source_tag = _serialised(element), _normal(element.get("srclang", ""))
            elif name_of(element) == "tu":
                texts = {
                    _normal(variant.get(_LANGUAGE) or variant.get("lang", "")): segment_text(
                        variant.find("{*}seg"), "x"
                    )
                    for variant in element.iterfind("{*}tuv")
                }
                yield _Entry(element.sourceline, element.get("tuid", ""), texts, _serialised(element))
                while element.getprevious() is not None:
                    del element.getparent()[0]


def read(path: PathLike, layout: Layout) -> PairFile:
    memory = _Memory(path)
    sample, entries = peek(memory.entries())
    wanted = [_normal(tag) for tag in layout.tags] or _only_two(memory, sample)
    bases, is_variant_named = set(map(_base, wanted)), any("-" in tag for tag in wanted)

    def rows() -> Iterator[Row]:
        seen: set[str] = set()
        languages, passed_over = declared(*wanted), 0
        for number, entry in enumerate(entries):
            seen.update(entry.texts)
            unit = Unit(Place(str(path), entry.line, entry.key or str(number + 1)), number, languages)
            first, second = _chosen(entry.texts, wanted, memory.source_tag)
            passed_over += sum(_base(tag) in bases for tag in entry.texts) > 2 and not is_variant_named
            yield unit_row(unit, first, second, entry.raw)
        if layout.tags and seen and not bases <= set(map(_base, seen)):
            raise OtherLanguagesError(
                f"{path} has {', '.join(sorted(seen))}: choose two of those with {argument('languages')}"
            )
        if passed_over:
            warn(
                f"{path}: {passed_over:,} units have another regional variant, "
                f"which {argument('languages')} can choose"
            )

    @contextmanager
    def rewrite(output: PathLike | None) -> Iterator[Callable[[Row], object]]:
        with _memory_output(output, memory.header) as write:
            yield lambda row: write(row.raw[0])

    return catalogue([path], str(path), rows(), rewrite)


def _normal(tag: str) -> str:
    return tag.strip().lower().replace("_", "-")


def _base(tag: str) -> str:
    return language_of(tag) or tag.partition("-")[0]


def _only_two(memory: _Memory, sample: Iterable[_Entry]) -> list[str]:
    """The source first. Regions count only where there is one language."""
    tags = list(dict.fromkeys(tag for entry in sample for tag in entry.texts))
    tags.sort(key=lambda tag: (tag != memory.source_tag, _base(tag) != _base(memory.source_tag)))
    languages = list(dict.fromkeys(map(_base, tags)))
    found = languages if len(languages) > 1 else tags
    if len(found) > 2:
        raise InputError(
            f"{memory.path} has {', '.join(tags)}: choose two, "
            f"as with {argument('languages', ','.join(found[:2]))}"
        )
    return [*found, "", ""][:2]


def _chosen(texts: dict[str, str], wanted: Sequence[str], source_tag: str) -> list[str]:
    """For each wanted tag, its own variant or else another of its language."""
    left, chosen = dict(texts), []
    for tag, other in zip(wanted, wanted[::-1], strict=True):
        alike = [each for each in left if _base(each) == _base(tag) and (each == tag or each != other)]
        best = max(alike, key=lambda each: (each == tag, each == source_tag), default=None)
        chosen.append("" if best is None else left.pop(best))
    return chosen


def _serialised(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False)


@contextmanager
def _memory_output(path: PathLike | None, header: str) -> Iterator[Callable[[str], object]]:
    with text_output(path) as file:
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n{header}\n<body>\n')
        yield lambda entry: file.write(entry + "\n")
        file.write("</body>\n</tmx>\n")


@contextmanager
def new_memory(
    path: PathLike | None, languages: LanguagePair
) -> Iterator[Callable[[Sequence[str], str], None]]:
    """Yield a function that writes two texts and their score."""
    about = {"creationtool": "cnrc-sts", "creationtoolversion": VERSION, "o-tmf": "cnrc-sts"}
    about |= {"segtype": "sentence", "adminlang": "en", "srclang": languages[0], "datatype": "plaintext"}

    def add(texts: Sequence[str], score: str) -> None:
        entry = etree.Element("tu")
        etree.SubElement(entry, "prop", type="x-score").text = score
        for language, text in zip(languages, texts, strict=True):
            variant = etree.SubElement(entry, "tuv", {_LANGUAGE: language})
            etree.SubElement(variant, "seg").text = NOT_XML.sub(" ", text)
        write(_serialised(entry))

    with _memory_output(path, _serialised(etree.Element("header", about))) as write:
        yield add
