"""`untranslated`: one side copies the other, or a clause of it, that a translation would have changed."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import pairwise

from cnrc_sts.features.analysis import Concerned, Pair, Sentence, once
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.names import IN_NAMES, name_share
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.languages.tokens import CODE, lower_tokens
from cnrc_sts.languages.word_weights import counted_languages, rarity
from cnrc_sts.text.cleaning import unaccent

_MOSTLY = 0.6  # Of a side's ordinary words, in a copy that was translated in part.
_NEARLY_ALL = 0.85  # Of the pairs of neighbouring words, in a copy that was touched up.
_CLAUSE = 4  # Words.
_LONGEST = 400  # Words of a side that are searched for one.
_BITS = 4  # A word belongs to a language if it is 2 ** 4 times commoner there than in the other.
_LONGEST_NAME = 3  # Words.
_COMMAND_PART = re.compile(r"(?<![\w./-])(?:--?[a-z][a-z-]*+|[a-z\d]*+(?:[./][a-z\d]++)++)")


def check(pair: Pair) -> Concerned:
    """A copy, but not of a command, nor of a name that has only gained or lost its accents."""
    if not (tokens := suspect(pair)):
        return None
    source, target = pair.source, pair.target
    copied = [source.tokens[token] for token in tokens[0]]
    if source.forms != target.forms and len(copied) <= _LONGEST_NAME and _is_respelled_name(source, target):
        return None
    code = [match.span() for match in _COMMAND_PART.finditer(source.text)]
    prose = [
        token for token in copied[:_LONGEST] if not any(start <= token.start < end for start, end in code)
    ]
    return None if len(prose) < min(len(copied), _CLAUSE - 1) and not pair.is_copy else tokens


def _is_respelled_name(source: Sentence, target: Sentence) -> bool:
    is_title = all(side.text.istitle() for side in (source, target))
    return is_title and list(map(unaccent, source.forms)) == list(map(unaccent, target.forms))


@once
def suspect(pair: Pair) -> Concerned:
    if pair.source.prepared.is_markup_alone and pair.target.prepared.is_markup_alone:
        return None
    copy = _copy(pair)
    if copy and _differing_words(pair) < _CLAUSE - 1:
        return copy
    return _copied_clause(pair) or (None if copy and _is_quotation(pair.target, copy[1]) else copy)


def _differing_words(pair: Pair) -> int:
    return len(set(pair.source.forms) ^ set(pair.target.forms))


def _is_quotation(side: Sentence, tokens: Iterable[int]) -> bool:
    tokens = list(tokens)
    first, last = side.words.index(tokens[0]), side.words.index(tokens[-1])
    return side.text[0].isalpha() and _is_quoted(side, range(first, last + 1))


def _copied_clause(pair: Pair) -> Concerned:
    """A run of ordinary words that both sides have, outside quotes, where the rest is translated."""
    source, target = pair.source, pair.target
    if len(set(source.forms) & set(target.forms)) < _CLAUSE - 1:
        return None
    matcher = SequenceMatcher(None, source.forms[:_LONGEST], target.forms[:_LONGEST], autojunk=False)
    for start, other_start, size in matcher.get_matching_blocks():
        runs = range(start, start + size), range(other_start, other_start + size)
        if size < _CLAUSE or _is_quoted(source, runs[0]) or _is_quoted(target, runs[1]):
            continue
        plain = [word for word in runs[0] if source.tokens[source.words[word]].text.islower()]
        if len(plain) > 0.6 * size and _is_clause_of_one_language(
            pair, [source.forms[word] for word in plain]
        ):
            return [source.words[word] for word in runs[0]], [target.words[word] for word in runs[1]]
    return None


def _is_quoted(side: Sentence, run: range) -> bool:
    before = side.text[: side.tokens[side.words[run[len(run) // 2]]].start]
    return (
        before.count('"') % 2 == 1
        or len(re.findall(r"(?<!\w)'(?=\w)", before)) > len(re.findall(r"\S'(?!\w)", before))
        or before.count("(") > before.count(")")
    )


def _is_clause_of_one_language(pair: Pair, words: list[str]) -> bool:
    """It has a function word and a content word of one language, and the pair has words of another."""
    if not _is_counted(pair):
        packs = [pack_of(language) for language in {*pair.expected} if language in counted_languages()]
        kinds = {pack.is_function_word(word) for pack in packs for word in words if word.isalpha()}
        return len(set(pair.expected)) == 2 and len(words) >= _CLAUSE and len(kinds) == 2
    owned = [
        (language, pack_of(language).is_function_word(word)) for word in words if (language := _owner(word))
    ]
    languages = {language for language, _ in owned}
    if len(languages) != 1 or len(set(owned)) < 2 or len(owned) < _CLAUSE - 1:
        return False
    others = {
        _owner(form) for form in {*pair.source.forms, *pair.target.forms} if _is_any_function_word(form)
    }
    return pair.source.language != pair.target.language or len(others - {None}) > 1


def _is_any_function_word(word: str) -> bool:
    return any(pack_of(language).is_function_word(word) for language in counted_languages())


def _is_counted(pair: Pair) -> bool:
    return {*pair.languages, *pair.expected} <= {*counted_languages()}


def _copy(pair: Pair) -> Concerned:
    sides = pair.source, pair.target
    plain = [[unaccent(form) for form in side.forms] for side in sides]
    shared = set(plain[0]) & set(plain[1])
    copied = [[index for index, word in enumerate(words) if word in shared] for words in plain]
    if any(len(some) < _MOSTLY * len(words) for some, words in zip(copied, plain, strict=True)):
        return None
    # Without counts of both languages' words, one word alone may be the same in both.
    is_counted = _is_counted(pair)
    ordinary = [_ordinary_words(side, is_counted) for side in sides]
    kept = [[i for i in some if words[i] in shared] for some, words in zip(ordinary, plain, strict=True)]
    if max(map(len, kept)) < (1 if is_counted else 2):
        return None
    if plain[0] != plain[1]:
        share = min(len(some) / max(len(every), 1) for some, every in zip(kept, ordinary, strict=True))
        if share < _MOSTLY or min(map(len, kept)) < 2:
            return None
        if not _nearly_equal(*plain) and not (is_counted and _partly_translated(pair, shared)):
            return None  # Two like sentences of one language.
    source, target = ([side.words[i] for i in some] for side, some in zip(sides, copied, strict=True))
    return source, target


def _nearly_equal(first: list[str], second: list[str]) -> bool:
    neighbours = set(pairwise(first)), set(pairwise(second))
    return len(neighbours[0] & neighbours[1]) >= _NEARLY_ALL * max(map(len, neighbours))


def _owner(word: str) -> Language | None:
    """The counted language that a word belongs to, if only one."""
    (here, language), (there, _), *_ = sorted((rarity(word, each), each) for each in counted_languages())
    return language if here < there - _BITS or (here < 0 and there == 0) else None


def _partly_translated(pair: Pair, shared: set[str]) -> bool:
    return pair.source.language != pair.target.language or any(
        unaccent(form) not in shared and _owner(form) not in (None, side.language)
        for side in (pair.source, pair.target)
        for form in side.forms
    )


def _ordinary_words(side: Sentence, is_counted: bool) -> list[int]:
    """The words that are neither names nor codes nor the same in both languages."""
    codes = set(lower_tokens(" ".join(CODE.findall(side.text))))
    texts = [side.tokens[token].text for token in side.words]
    capitalised = [text != text.lower() or not text[0].isalpha() for text in texts]
    names = [
        capital and name_share(form, side.language) >= 50
        for capital, form in zip(capitalised, side.forms, strict=True)
    ]
    only_a_name = all(
        capital or form in IN_NAMES for capital, form in zip(capitalised, side.forms, strict=True)
    )
    shouted = side.text.isupper() and (
        not side.is_content.all() or any(map(_is_any_function_word, side.forms))
    )
    if only_a_name and any(names) and not shouted:
        return []  # Banco de España, The New York Times.
    return [
        index
        for index, form in enumerate(side.forms)
        if not names[index]
        and (index == 0 or only_a_name or not capitalised[index])
        and (len(form) > 1 or form > "\u2e7f")
        and form not in codes
        and (_owner(form) if is_counted else form[0].isalpha())
    ]
