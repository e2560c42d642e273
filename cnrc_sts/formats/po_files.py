"""The entries of a PO file, each with the lines that it takes up. polib parses them."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from typing import NamedTuple

import polib

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.contents import malformed, read_whole
from cnrc_sts.formats.lines import CR_ALONE, MAX_LINE, scan_lines
from cnrc_sts.formats.writers import text_output

_MOST_LINES = 5000  # In one entry. polib's time grows with their square.
_NOT_A_LINE_END = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")  # polib would take these for one.
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([\dA-Fa-f]{1,2})|.)")
_BYTES = re.compile("[\udc80-\udcff]+")


class Block(NamedTuple):
    """Where an entry stands, in lines from 0. Its comments are a part of it."""

    start: int
    msgid: int
    end: int


class PoFile:
    """A file's `entries` and their `blocks`. The header and obsolete entries are not among them."""

    def __init__(self, path: PathLike, encoding: str | None) -> None:
        self.path = path
        self.encoding = encoding or polib.detect_encoding(read_whole(path)[: 2**16].decode("latin-1") + "\n")
        self._lines = list(scan_lines(path, self.encoding))
        texts = [_NOT_A_LINE_END.sub(" ", line.checked_text(path)).strip() for line in self._lines]
        blocks = list(_blocks(texts))
        parsed = self._parsed(texts, blocks)
        self.header: dict[str, str] = {name.lower(): value for name, value in parsed.metadata.items()}
        self.entries = [self._decoded(entry) for entry in parsed]
        starts = [block.start for block in blocks]
        self.blocks = [
            blocks[bisect_right(starts, max(entry.linenum or 0, starts[0] + 1) - 1) - 1] for entry in parsed
        ]

    def _parsed(self, texts: list[str], blocks: list[Block]) -> polib.POFile:
        """polib is given no comment but the flags, since it refuses some that gettext takes."""
        plain = [""] * len(texts)
        for at, text in enumerate(texts):
            if "\r" in text:
                raise InputError(f"{self.path}: {CR_ALONE}")
            # polib would drop the last letter in place of the missing quote.
            if text.startswith(("msg", '"')) and not re.fullmatch(r'[^"]*"(?:[^\\]|\\.)*"', text):
                raise malformed(self.path, at + 1, "a text is not between quotes")
            if not text.startswith("#"):
                plain[at] = _ESCAPE.sub(_byte, text)
        for block in blocks:
            own = texts[block.start : block.end]
            if not any(text.startswith("msgstr") for text in own):
                raise malformed(self.path, block.msgid + 1, "this entry has no msgstr")
            if block.end - block.msgid > _MOST_LINES or sum(map(len, own)) > MAX_LINE:
                limits = f"{_MOST_LINES:,} lines and {MAX_LINE:,} characters"
                raise malformed(self.path, block.msgid + 1, f"this entry passes the limits of {limits}")
            for at in range(block.start, block.msgid):
                plain[at] = f"#, {texts[at][2:]}".rstrip(", ") if texts[at].startswith("#,") else plain[at]
        try:
            return polib.pofile("\n".join(plain) + "\n")
        except OSError as error:
            line = re.search(r"line (\d+)", str(error))
            raise malformed(
                self.path, int(line[1]) if line else 1, "this is not valid in a PO file"
            ) from error

    def _decoded(self, entry: polib.POEntry) -> polib.POEntry:
        def decoded(text: str) -> str:
            return _BYTES.sub(
                lambda run: bytes(ord(c) & 0xFF for c in run[0]).decode(self.encoding, "replace"), text
            )

        entry.msgid, entry.msgid_plural, entry.msgstr = map(
            decoded, (entry.msgid, entry.msgid_plural, entry.msgstr)
        )
        entry.msgstr_plural = {form: decoded(text) for form, text in entry.msgstr_plural.items()}
        return entry

    def write_without(self, output: PathLike | None, unwanted: Collection[int]) -> None:
        """Copy the file without the entries of these numbers."""
        lost = {at for number in unwanted for at in range(self.blocks[number].start, self.blocks[number].end)}
        with text_output(output, self.encoding) as file:
            if self._lines and self._lines[0].had_bom:
                file.write("\ufeff")
            file.writelines(line.raw for at, line in enumerate(self._lines) if at not in lost)


def _byte(escape: re.Match[str]) -> str:
    """An octal or hexadecimal escape is a byte. One that is a part of a character is decoded later."""
    if not (escape[1] or escape[2]):
        return escape[0]
    value = (int(escape[1], 8) if escape[1] else int(escape[2], 16)) & 0xFF
    if value >= 0x80:
        return chr(0xDC00 + value)
    return " " if value < 0x20 and chr(value) not in "\n\t" else polib.escape(chr(value))


def _blocks(texts: list[str]) -> Iterator[Block]:
    """The entries that are in use. An obsolete one keeps the comments before it."""
    start, msgid, is_translated = 0, None, False
    for at, text in enumerate([*texts, "#"]):
        if msgid is not None and (
            at == len(texts) or (is_translated and re.match(r"#|msgctxt|msgid\b", text))
        ):
            yield Block(start, msgid, at)
            start, msgid, is_translated = at, None, False
        if re.match(r"#~(?!\|)", text) and msgid is None:
            start = at + 1
        elif re.match(r"msgid\b", text) and msgid is None:
            msgid = at
        elif text.startswith("msgstr"):
            is_translated = True
