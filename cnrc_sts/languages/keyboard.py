"""The keys and shortcuts that a text names. CLDR has no names for keys, so these are the keyboards' own."""

import re
from typing import NamedTuple

# Most languages keep the English name, which comes first.
_NAMES = """
ctrl control ctl strg steuerung contrôle
shift umschalt umsch maj majuscule mayús mayúsculas maiusc skift vaihto シフト
alt option opción opt altgr
cmd command comando commande befehl meta
esc escape échap echap
enter return intro entrar retorno eingabe entrée retour invio retur 回车 回車 エンター 엔터
tab tabulador tabulator tabulation
del delete supr suprimir entf suppr canc
backspace retroceso rück 退格
space spacebar leer espace espacio espaciadora espaço spazio spatiebalk spacja spację пробел 空格 スペース
"""
_KEYS = {name: line.split()[0] for line in _NAMES.strip().splitlines() for name in line.split()}
_MODIFIERS = ("ctrl", "shift", "alt", "cmd")
# These are ordinary words too, so they name a key only in a shortcut or beside a word such as "press".
_UNMISTAKABLE = ("ctrl", "strg", "shift", "esc", "échap", "backspace", "mayús", "maiusc", "umschalt")

_NAME = re.compile(
    rf"(?<![A-Za-zÀ-ÿ])({'|'.join(sorted(_KEYS, key=len, reverse=True))})(taste)?(?![A-Za-zÀ-ÿ])",
    re.IGNORECASE,
)
_PART = r"(?:[A-Za-zÀ-ÿ\d]++|[^\W\x00-\xff]++|[^\w\s+])"
_SHORTCUT = re.compile(rf"(?<![A-Za-zÀ-ÿ\d+])[A-Za-zÀ-ÿ]{{3,12}}+(?: ?\+ ?{_PART}){{1,4}}")


class Key(NamedTuple):
    name: str  # In English.
    span: tuple[int, int]
    is_unmistakable: bool


class Shortcut(NamedTuple):
    keys: tuple[str | None, ...]  # None for a key that is not known.
    span: tuple[int, int]


def key_named(word: str) -> str | None:
    """The English name of the key that a word may name."""
    return _KEYS.get(word.lower())


def keys_in(text: str) -> list[Key]:
    """The words of a text that may name keys."""
    return [
        Key(name, match.span(), bool(match[2]) or match[1].lower() in _UNMISTAKABLE)
        for match in _NAME.finditer(text)
        if (name := key_named(match[1]))
    ]


def shortcuts_in(text: str) -> list[Shortcut]:
    """Keys that are joined by plus signs, of which the first is a modifier."""
    found = []
    for match in _SHORTCUT.finditer(text):
        parts = re.findall(_PART, match[0])
        keys = tuple(
            each.lower() if re.fullmatch(r"[A-Za-z\d]|F\d\d?", each) else key_named(each) for each in parts
        )
        if keys[0] in _MODIFIERS:
            found.append(Shortcut(keys, match.span()))
    return found
