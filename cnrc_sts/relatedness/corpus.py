"""Reading a corpus: a MediaWiki XML dump, JSON Lines, a document a line, or a folder of documents."""

import codecs
import json
import re
from collections.abc import Iterator
from pathlib import Path

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import open_binary, read_lines
from cnrc_sts.relatedness.article import Article, Link
from cnrc_sts.relatedness.mediawiki import read_dump
from cnrc_sts.text.cleaning import clean

_XML = re.compile(rb"\s*<(\?xml|mediawiki)")
_JSON = re.compile(rb'\s*(\[\s*)?\{\s*"')


def read_corpus(corpus: PathLike, encoding: str | None = None) -> Iterator[Article]:
    path = Path(corpus)
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        for file in files:
            if not any(part.startswith(".") for part in file.relative_to(path).parts):
                yield from _read_file(file, encoding, is_one_document=True)
    elif path.is_file():
        yield from _read_file(path, encoding, is_one_document=False)
    else:
        raise InputError(f"cannot read {corpus}: there is no such file or folder")


def _read_file(path: Path, encoding: str | None, *, is_one_document: bool) -> Iterator[Article]:
    with open_binary(path) as file:
        start = file.read(200).removeprefix(codecs.BOM_UTF8)
    if ".xml" in path.suffixes or _XML.match(start):
        yield from read_dump(path)
    elif ".jsonl" in path.suffixes or _JSON.match(start):
        yield from _read_json_lines(path, encoding)
    elif is_one_document:
        yield Article(path.name.partition(".")[0], "\n".join(read_lines(path, encoding)))
    else:
        yield from (Article("", line) for line in read_lines(path, encoding) if line.strip())


def _read_json_lines(path: Path, encoding: str | None) -> Iterator[Article]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        try:
            yield _parse_record(line)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{path}, line {number}: truncated, or not one JSON object a line ({error.msg})"
            ) from error
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            cause = f"no {error}" if isinstance(error, KeyError) else error
            raise InputError(
                f'{path}, line {number}: expected an object with "text" and, optionally, "title" and '
                f'"links", a list of "anchor", "target" and "start" ({cause})'
            ) from error


def _parse_record(line: str) -> Article:
    record = json.loads(line)
    text = record["text"]
    if not isinstance(text, str):
        raise TypeError("the text is not a string")
    links = []
    for link in record.get("links") or ():
        anchor, start = link["anchor"], link["start"]
        if start < 0 or text[start : start + len(anchor)] != anchor:
            raise ValueError(f"the anchor {anchor!r} is not at character {start} of the text")
        links.append(Link(start, start + len(anchor), clean(link["target"])))
    return Article(clean(str(record.get("title") or "")), text, sorted(links))
