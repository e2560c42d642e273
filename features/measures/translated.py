"""The MT route (Lo et al., section 2.2): features of a pair whose Spanish has been put into English."""

from collections.abc import Sequence
from functools import partial

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.text import clean, length_problem
from cnrc_sts.features.analysis import Pair, Sentence, SentenceBatch
from cnrc_sts.features.measures.meant import register_table_1
from cnrc_sts.features.registry import Feature, register

BIASES = ("mt1", "mt2")


def give_translation(pair: Pair, line: str) -> None:
    """Use the user's English: that of the Spanish side, or that of each side in turn with a tab between."""
    texts = [clean(text) for text in line.split("\t")[:2]]
    if problem := length_problem(*texts):
        raise InputError(f"a translation is too long: {problem}")
    if len(texts) == 2 and all(texts):
        pair.given_translations = pair.in_input_order(*texts)
    elif pair.target.language == "es" and not pair.is_empty:
        raise InputError(
            f"both sides of the pair with {pair.source.text[:40]!r} are Spanish, "
            "so its line of translations needs both, with a tab between"
        )
    else:
        pair.given_translations = max(texts), ""


def translations_of(pair: Pair) -> list[Pair]:
    """The English forms of a pair that its features have used."""
    return [pair.memo[bias] for bias in BIASES if bias in pair.memo]


def in_english(pairs: Sequence[Pair], bias: str) -> list[Pair]:
    """Each pair with every Spanish side translated, the source with a bias toward the target."""
    waiting = [pair for pair in pairs if pair.source.language == "es" and bias not in pair.memo]
    if waiting:
        batch = SentenceBatch(waiting[0].resources)

        def english(original: Sentence, text: str) -> Sentence:
            sentence = batch.add(clean(text) or original.text, "en")
            sentence.was_spanish = True
            return sentence

        spanish_targets = [pair for pair in waiting if pair.target.language == "es"]
        targets = {pair: pair.target for pair in waiting}
        for pair, text in zip(spanish_targets, _translate(spanish_targets, 1, {}, bias), strict=True):
            targets[pair] = english(pair.target, text)
        for pair, text in zip(waiting, _translate(waiting, 0, targets, bias), strict=True):
            pair.memo[bias] = Pair(english(pair.source, text), targets[pair], pair.swapped)
    return [pair.memo.get(bias, pair) for pair in pairs]


def _translate(pairs: Sequence[Pair], side: int, toward: dict[Pair, Sentence], bias: str) -> list[str]:
    """The English of each pair's source (side 0) or target (side 1)."""
    if all(pair.given_translations for pair in pairs):
        return [pair.given_translations[side] for pair in pairs if pair.given_translations]
    spanish = [(pair.source, pair.target)[side].text for pair in pairs]
    guides = [toward[pair].text for pair in pairs] if toward else None
    return pairs[0].resources.translator.translate(spanish, guides, bias)


def _cross_encoder(pairs: Sequence[Pair]) -> list[float]:
    english = [(pair.source.text, pair.target.text) for pair in in_english(pairs, "mt1")]
    return pairs[0].resources.cross_encoder.score(english)


for _bias in BIASES:
    register_table_1(_bias, f"{_bias}_", "meant", ("translator",), partial(in_english, bias=_bias))

register(
    Feature(
        "cross_encoder",
        (),
        ("translator", "cross_encoder"),
        "An English cross-encoder's similarity between the translation and the English side.",
        _cross_encoder,
        __name__,
    )
)
