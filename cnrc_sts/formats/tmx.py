"""TMX translation memories, read and written as streams."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from lxml import etree

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.base.version import VERSION
from cnrc_sts.formats.catalogues import Locales, OtherLanguagesError, catalogue, unit_rows
from cnrc_sts.formats.inline_codes import segment_text, subflows
from cnrc_sts.formats.lines import open_binary
from cnrc_sts.formats.rows import Layout, PairFile, Place, Row, peek
from cnrc_sts.formats.writers import NOT_XML, text_output
from cnrc_sts.formats.xml_files import Element, closed_elements, name_of
from cnrc_sts.languages.codes import language_of
from cnrc_sts.languages.expectation import LanguagePair

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_ROOT = '<tmx version="1.4">'


class _Entry(NamedTuple):
    line: int
    key: str
    variants: dict[str, list[Element]]  # Its segments by language tag, in lower case.
    raw: str


class _Memory:
    """Its `root` tag and its `header` are known once the first entry has been read."""

    def __init__(self, path: PathLike) -> None:
        self.path, self.root, self.header, self.source_tag = path, _ROOT, "", ""

    def entries(self) -> Iterator[_Entry]:
        with open_binary(self.path) as file:
            for element in closed_elements(self.path, file, "tmx"):
                if name_of(element) == "header":
                    self._note_header(element)
                elif name_of(element) == "tu":
                    variants: dict[str, list[Element]] = {}
                    for variant in element.iterfind("{*}tuv"):
                        tag = _normal(variant.get(_LANGUAGE) or variant.get("lang", ""))
                        variants.setdefault(tag, []).append(variant.find("{*}seg"))
                    yield _Entry(element.sourceline, element.get("tuid", ""), variants, _serialised(element))
                    while element.getprevious() is not None:
                        del element.getparent()[0]

    def _note_header(self, header: Element) -> None:
        root = header.getroottree().getroot()
        bare = etree.Element(root.tag, root.attrib, nsmap=root.nsmap)
        if not root.prefix:
            self.root = _serialised(bare).removesuffix("/>") + ">"
        self.header, self.source_tag = _serialised(header), _normal(header.get("srclang", ""))


def read(path: PathLike, layout: Layout) -> PairFile:
    memory = _Memory(path)
    sample, entries = peek(memory.entries())
    wanted = [_normal(tag) for tag in layout.tags] or _only_two(memory, sample)
    if _base(wanted[1]) == _base(memory.source_tag) != _base(wanted[0]):  # The original is always the source.
        wanted.reverse()
    bases, is_variant_named = set(map(_base, wanted)), any("-" in tag for tag in wanted)

    def rows() -> Iterator[Row]:
        seen: set[str] = set()
        passed_over = 0
        for number, entry in enumerate(entries):
            seen.update(entry.variants)
            own = set(map(_base, entry.variants))
            if not layout.tags and own - bases and bases - own:  # A language that the first units lack.
                found = [tag for tag in [*wanted, *sorted(own - bases)] if tag]
                raise _choice_needed(path, found, found)
            passed_over += sum(_base(tag) in bases for tag in entry.variants) > 2 and not is_variant_named
            yield from _rows(str(path), number, entry, _chosen(entry.variants, wanted, memory.source_tag))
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
        with _memory_output(output, memory.header, memory.root) as write:
            yield lambda row: write(row.raw[0]) if row.raw[0] else None

    return catalogue([path], str(path), rows(), rewrite)


def _rows(name: str, number: int, entry: _Entry, tags: Sequence[str]) -> Iterator[Row]:
    """Each variant is paired with the first in the other language. Only the first row holds the entry."""
    sources, targets = (entry.variants.get(tag, [None]) for tag in tags)
    pairs = [(sources[0], each) for each in targets] + [(each, targets[0]) for each in sources[1:]]
    key, raw = entry.key or str(number + 1), entry.raw
    for index, pair in enumerate(pairs, 1):
        own = f"{key}#{index}" if index > 1 else key
        parts = {own: pair} | {f"{own}#sub{at}": each for at, each in enumerate(subflows(*pair, "x"), 1)}
        for part, (source, target) in parts.items():
            unit = Locales(*tags).unit(Place(name, entry.line, part), number)
            for row in unit_rows(unit, [segment_text(source, "x")], [segment_text(target, "x")]):
                yield row._replace(raw=(raw,))
                raw = ""


def _normal(tag: str) -> str:
    return tag.strip().lower().replace("_", "-")


def _base(tag: str) -> str:
    return language_of(tag) or tag.partition("-")[0]


def _only_two(memory: _Memory, sample: Iterable[_Entry]) -> list[str]:
    """The source first. Regions count only where there is one language."""
    tags = list(dict.fromkeys(tag for entry in sample for tag in entry.variants))
    tags.sort(key=lambda tag: (tag != memory.source_tag, _base(tag) != _base(memory.source_tag)))
    languages = list(dict.fromkeys(map(_base, tags)))
    found = languages if len(languages) > 1 else tags
    if len(found) > 2:
        raise _choice_needed(memory.path, tags, found)
    return [*found, "", ""][:2]


def _choice_needed(path: PathLike, tags: Sequence[str], suggested: Sequence[str]) -> InputError:
    option = argument("languages", ",".join(suggested[:2]))
    return InputError(f"{path} has {', '.join(tags)}: choose two, as with {option}")


def _chosen(tags: Iterable[str], wanted: Sequence[str], source_tag: str) -> list[str]:
    """For each wanted tag, itself or else another of its language that an entry has."""
    chosen: list[str] = []
    for tag, other in zip(wanted, wanted[::-1], strict=True):
        left = (each for each in tags if each not in chosen)
        alike = [each for each in left if _base(each) == _base(tag) and (each == tag or each != other)]
        chosen.append(max(alike, key=lambda each: (each == tag, each == source_tag), default=f"{tag}-x-none"))
    return chosen


def _serialised(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False)


@contextmanager
def _memory_output(
    path: PathLike | None, header: str, root: str = _ROOT
) -> Iterator[Callable[[str], object]]:
    with text_output(path) as file:
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n{header}\n<body>\n')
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
