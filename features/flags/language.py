"""`language`: a side is clearly in another language, or another script, than was expected."""

from cnrc_sts.features.analysis import Concerned, Pair, Sentence
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.alphabets import foreign_letters, has_letters
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.dictionaries import is_in_dictionary
from cnrc_sts.languages.identification import identifier, is_identifiable
from cnrc_sts.languages.scripts import spellings_of, wrong_script

_LONGEST_LABEL = 12  # Words. A longer side is identified well enough without its letters.
_RIVALS = 3
_MARGIN = 2.0  # Log odds over the expected language.


def check(pair: Pair) -> Concerned:
    sides = pair.source, pair.target
    source, target = (
        side.words if side.seems_to_be or _has_a_neighbours_letters(side, other) else []
        for side, other in (sides, sides[::-1])
    )
    return (source, target) if source or target else None


def _has_a_neighbours_letters(side: Sentence, other: Sentence) -> bool:
    """Slovak has no ř, and Czech has: a label with one is Czech if py3langid leans that way too."""
    if side.text.isascii() or side.language == ENGLISH or len(side.words) > _LONGEST_LABEL:
        return False
    texts = (side.tokens[token].text for token in side.words)
    own = [
        form
        for place, (form, text) in enumerate(zip(side.forms, texts, strict=True))
        if form not in other.forms and (not place or form == text)
    ]
    letters = foreign_letters("".join(own), side.language)
    if not letters or len(own) < 2 or not is_identifiable(side.language):
        return False
    ranked = identifier().rank(f" {' '.join(own)} ")
    least = _MARGIN + max(score for name, score in ranked if name == side.language)
    rivals = [name for name, score in ranked if len(name) == 2 and score > least][:_RIVALS]
    if not any(has_letters(letters, name) for name in rivals):
        return False
    # CLDR's words lack some of a language's rarer letters.
    return not any(is_in_dictionary(form, side.language) for form in own if not letters.isdisjoint(form))


def locate_script(pair: Pair) -> Finding | None:
    """Simplified characters under zh-TW, or Cyrillic ones under sr-Latn."""
    if not pair.scripts or pair.source.language == pair.target.language:
        return None
    for side, other in ((pair.source, pair.target), (pair.target, pair.source)):
        wanted = dict(pair.scripts).get(side.language)
        if wanted and (
            found := wrong_script(spellings_of(side.prepared, side.language, other.prepared), wanted)
        ):
            spans, note = found
            sides = (spans, []) if side is pair.source else ([], spans)
            return Finding("language", *pair.in_input_order(*sides), note=note)
    return None
