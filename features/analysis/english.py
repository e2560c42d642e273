"""A pair put into English (Lo et al., section 2.2), by the translator or by the user."""

from collections.abc import Sequence

from cnrc_sts.base.errors import InputError
from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.analysis.sentence import SentenceBatch
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.limits import length_problem
from cnrc_sts.text.cleaning import clean, sentence_key
from cnrc_sts.text.preparation import prepare

BIASES = ("mt1", "mt2")


def give_translation(pair: Pair, line: str) -> None:
    """Use the user's English: that of the foreign side, or that of each side in turn with a tab between."""
    texts = [clean(text) for text in line.split("\t")[:2]]
    if problem := length_problem(*texts):
        raise InputError(f"a translation is too long: {problem}")
    if pair.is_empty:
        pair.given_translations = "", ""
    elif pair.target.language == ENGLISH:
        # A second cell is a note, unless the first is blank or only repeats the English side.
        is_placeholder = pair.swapped and sentence_key(texts[0]) == sentence_key(pair.target.text)
        pair.given_translations = texts[-1] if is_placeholder or not texts[0] else texts[0], ""
    elif len(texts) == 2 and all(texts):
        pair.given_translations = pair.in_input_order(*texts)
    else:
        raise InputError(
            f"neither side of the pair with {pair.source.text[:40]!r} is English, "
            "so its line of translations needs both, with a tab between"
        )


def translations_of(pair: Pair) -> list[Pair]:
    """The English forms of a pair that its features have used."""
    return [pair.memo[bias] for bias in BIASES if bias in pair.memo]


def in_english(pairs: Sequence[Pair], bias: str) -> list[Pair]:
    """Each pair with every foreign side translated, the source with a bias toward the target."""
    waiting = [pair for pair in pairs if pair.source.language != ENGLISH and bias not in pair.memo]
    if waiting:
        batch = SentenceBatch(waiting[0].resources)

        def english(original: Sentence, text: str) -> Sentence:
            sentence = batch.add(prepare(text.strip() or original.text), ENGLISH)
            sentence.original_pack = original.pack
            return sentence

        foreign_targets = [pair for pair in waiting if pair.target.language != ENGLISH]
        targets = {pair: pair.target for pair in waiting}
        for pair, text in zip(foreign_targets, _translate(foreign_targets, 1, {}, bias), strict=True):
            targets[pair] = english(pair.target, text)
        for pair, text in zip(waiting, _translate(waiting, 0, targets, bias), strict=True):
            pair.memo[bias] = Pair(english(pair.source, text), targets[pair], pair.swapped, pair.expected)
    return [pair.memo.get(bias, pair) for pair in pairs]


def _translate(pairs: Sequence[Pair], side: int, toward: dict[Pair, Sentence], bias: str) -> list[str]:
    """The English of each pair's source (side 0) or target (side 1)."""
    if all(pair.given_translations for pair in pairs):
        return [pair.given_translations[side] for pair in pairs if pair.given_translations]
    translations: dict[Pair, str] = {}
    for language in {pair.languages[side] for pair in pairs}:
        own = [pair for pair in pairs if pair.languages[side] == language]
        texts = [(pair.source, pair.target)[side].text for pair in own]
        guides = [toward[pair].text for pair in own] if toward else None
        translator = own[0].resources.translator_from(language)
        translations |= dict(zip(own, translator.translate(texts, guides, bias), strict=True))
    return [translations[pair] for pair in pairs]
