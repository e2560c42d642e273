"""`untranslated`, where an English word that translators do not keep is left among translated ones."""

import re
from collections.abc import Callable

from cnrc_sts.features.analysis import Concerned, Pair, Sentence
from cnrc_sts.languages.codes import ENGLISH, Language
from cnrc_sts.languages.dates import dates_called
from cnrc_sts.languages.dictionaries import is_in_dictionary
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.languages.translated_words import EVERY_LANGUAGE, translated_words

_LONGEST = 400  # Words of a side that are searched.
_QUOTED = re.compile(r"""[("「『\[<][^()"「」『』\[\]<>]{0,200}+[)"」』\]>]|(?<![A-Za-z])'[^']{0,200}+'""")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u3040-\ud7ff]{2}")
# Spaces, the marks of prose, or letters of a script with no spaces. Other signs belong to code.
_OPENS = re.compile(r"^|(?<=[ ，、\u0e00-\u0eff\u3040-\ud7ff])")
_CLOSES = re.compile(r"$|[ ，。、！？\u0e00-\u0eff\u3040-\ud7ff]|[.,;!?](?: |$)")
_NO_NOUN = re.compile(r"\w{3,20}(?:ed|ly)")
_ENGLISH_DATE = re.compile(r"\w{3,6}(?:day|uary|ber)|june|july")  # The other months are people too.


def check(pair: Pair) -> Concerned:
    foreign, english = pair.source, pair.target
    if english.language != ENGLISH or foreign.language == ENGLISH or foreign.seems_to_be:
        return None
    shared = set(foreign.forms).intersection(english.forms)
    left = {form for form in shared if _is_translated(form, foreign.language)}
    if not left or len(set(foreign.forms) - shared) < 2:
        return None
    is_latin = not _OTHER_SCRIPT.search(foreign.text)
    ours = _in_prose(foreign, left, lambda form: form in shared if is_latin else form.isascii())
    theirs = _in_prose(english, left, lambda _: False)
    left = {foreign.forms[word] for word in ours} & {english.forms[word] for word in theirs}
    if is_latin:
        left = {form for form in left if _is_out_of_place(form, foreign.language)}
    source, target = (
        [side.words[word] for word in words if side.forms[word] in left]
        for side, words in ((foreign, ours), (english, theirs))
    )
    return (source, target) if left else None


def _is_translated(form: str, language: Language) -> bool:
    return form in translated_words(EVERY_LANGUAGE) or form in translated_words(language) or _is_date(form)


def _is_date(form: str) -> bool:
    return bool(_ENGLISH_DATE.fullmatch(form) and dates_called(form, ENGLISH))


def _is_out_of_place(form: str, language: Language) -> bool:
    """Languages in Latin letters borrow nouns freely, and have words of their own that look English."""
    if _is_date(form):
        return not dates_called(form, language)
    is_no_noun = pack_of(ENGLISH).is_function_word(form) or _NO_NOUN.fullmatch(form)
    is_never_borrowed = is_no_noun or all(
        form in translated_words(each) for each in (language, EVERY_LANGUAGE)
    )
    return bool(is_never_borrowed) and is_in_dictionary(form, language) is False


def _in_prose(side: Sentence, left: set[str], is_kept: Callable[[str], bool]) -> list[int]:
    """Where the words stand by themselves: not in a quotation or code, nor in a name with kept words."""
    quoted = [match.span() for match in _QUOTED.finditer(side.text)]
    found = []
    for word, form in enumerate(side.forms[:_LONGEST]):
        text, start, end = side.tokens[side.words[word]]
        if (
            form in left
            and (text == form or _is_date(form) or (side.language == ENGLISH and not word))
            and _OPENS.match(side.text, start)
            and _CLOSES.match(side.text, end)
            and not any(first < start < last for first, last in quoted)
        ):
            found.append(word)
    return [word for word in found if not any(map(is_kept, _neighbours(side, word, set(found))))]


def _neighbours(side: Sentence, word: int, run: set[int]) -> list[str]:
    """The words on either side of the run that a word is in, but for numbers."""
    ends = []
    for step in (-1, 1):
        at = word
        while at in run:
            at += step
        ends += side.forms[at : at + 1] if at >= 0 else []
    return [form for form in ends if not form.isdigit()]
