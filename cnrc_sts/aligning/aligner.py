"""`align`: two documents in, and their scored sentence pairs out."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import TypedDict

from cnrc_sts.aligning.documents import read_sentences
from cnrc_sts.aligning.encoded import Encoded
from cnrc_sts.aligning.links import cosine, find_links, weights_for
from cnrc_sts.aligning.sentences import joined
from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike, check_output_file, resource_name
from cnrc_sts.features.resources import Resources
from cnrc_sts.formats.given import checked_texts
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.scores import format_score
from cnrc_sts.formats.writers import table_output, text_output
from cnrc_sts.languages.expectation import Expectation, LanguagePair
from cnrc_sts.languages.identification import identified, order_of
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from cnrc_sts.text.cleaning import clean

FORMATS = ("semeval", "jsonl", "table", "tmx")
_BY_ENDING = {".jsonl": "jsonl", ".csv": "table", ".tsv": "table", ".xlsx": "table", ".tmx": "tmx"}


class Link(TypedDict):
    """The numbers, from 1, of some sentences of each document, with their two `texts` and a `score`."""

    first: list[int]
    second: list[int]
    score: float
    texts: list[str]


def align(
    first: Sequence[str], second: Sequence[str], *, encoder: PathLike = DEFAULT_ENCODER, device: str = "cpu"
) -> list[Link]:
    """Pair the sentences of two documents, in any two languages that the encoder knows.

    Returns:
        The links in order. Each has the numbers, from 1, of its `first` and `second` sentences, their two
        `texts`, and a `score`: five times their cosine, or 0 for a sentence with an empty list opposite.
        A blank sentence is in no link.
    """
    documents = [checked_texts(first), checked_texts(second)]
    numbers = [[at for at, text in enumerate(each, 1) if clean(text)] for each in documents]
    texts = [[each[at - 1] for at in own] for each, own in zip(documents, numbers, strict=True)]
    if not all(texts):
        raise InputError("a document has no sentence")
    name = resource_name(encoder)
    network = Resources(device=device).encoder_named(name)
    links: list[Link] = []
    with ExitStack() as stack:
        one, other = (stack.enter_context(closing(Encoded(each, network))) for each in texts)
        for link in find_links(one, other, weights_for(name), device):
            links.append(
                {
                    "first": [numbers[0][at] for at in link[0]],
                    "second": [numbers[1][at] for at in link[1]],
                    "score": round(5 * min(max(cosine(one, other, link), 0), 1), 4) if all(link) else 0.0,
                    "texts": [joined(texts[side][at] for at in link[side]) for side in (0, 1)],
                }
            )
    return links


def align_files(
    first: PathLike,
    second: PathLike,
    output: PathLike | None = None,
    *,
    lines: bool = False,
    format: str | None = None,
    languages: str = "auto",
    encoding: str | None = None,
    encoder: PathLike = DEFAULT_ENCODER,
    device: str = "cpu",
) -> list[Link]:
    """Align two files of text or subtitles into `output` or standard output. Returns what `align` does.

    Args:
        lines: Whether each line, or each cue, is a sentence. Otherwise the text is cut into sentences.
        format: "semeval", "jsonl", "table" or "tmx"; by default, what the output's name says. The first and
            the last leave out unmatched sentences.
        languages: For TMX and a table's header: "de,fr", or "auto" to identify them.
        encoding: Of both files, or of each, as in "cp1252,utf-8".
    """
    format, expectation = (
        format or _BY_ENDING.get(format_ending(output or ""), "semeval"),
        Expectation.of(languages),
    )
    if format not in FORMATS:
        raise InputError(f"the format must be one of {', '.join(FORMATS)}, not {format!r}")
    if format != "table" and format_ending(output or "") == ".xlsx":
        raise InputError(f"{output} is a workbook, which takes {argument('format', 'table')}")
    if first == second == "-":
        raise InputError("only one of the two files can be standard input")
    if output is not None:
        check_output_file(output, [first, second])
    one, _, other = (encoding or "utf-8").partition(",")
    documents = [read_sentences(first, lines, one), read_sentences(second, lines, other or one)]
    links = align(*documents, encoder=encoder, device=device)
    with _writer(output, format, lambda: _languages(documents, expectation)) as write:
        for link in links:
            if format in ("jsonl", "table") or all(link["texts"]):
                write(link)
    return links


def _languages(documents: list[list[str]], expectation: Expectation) -> LanguagePair:
    first, second = (" ".join(each[:: len(each) // 50 + 1]) for each in documents)
    if not expectation.is_stated:
        return identified(first), identified(second)
    is_turned = not expectation.is_ordered and order_of(first, second, expectation.languages) < 0
    return expectation.languages[::-1] if is_turned else expectation.languages


@contextmanager
def _writer(
    path: PathLike | None, format: str, languages: Callable[[], LanguagePair]
) -> Iterator[Callable[[Link], object]]:
    if format == "tmx":
        from cnrc_sts.formats.tmx import new_memory

        with new_memory(path, languages()) as add:
            yield lambda link: add(link["texts"], format_score(link["score"]))
    elif format == "table":
        names = languages()
        with table_output(path, keeps_dashes=True) as write:
            write([*(names if len(set(names)) == 2 else ("text1", "text2")), "score", "first", "second"])
            yield lambda link: write(
                [
                    *link["texts"],
                    link["score"],
                    *(" ".join(map(str, link[key])) for key in ("first", "second")),
                ]
            )
    else:
        with text_output(path) as file:
            yield lambda link: file.write(_line(link, format) + "\n")


def _line(link: Link, format: str) -> str:
    if format == "jsonl":
        return json.dumps(link, ensure_ascii=False)
    return "\t".join([*link["texts"], format_score(link["score"])])
