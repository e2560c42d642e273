"""A pair's score in each language, and their mean: equations 2 and 3 of Hassan et al."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import repeat
from statistics import fmean
from typing import TYPE_CHECKING

from cnrc_sts.base.errors import InputError, argument, warn, worded
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import PathLike
from cnrc_sts.languages.limits import length_problem
from cnrc_sts.relatedness.space import Comparison, Space, check_method
from cnrc_sts.relatedness.terms import check_language
from cnrc_sts.relatedness.translating import PairTranslator, TextPair

if TYPE_CHECKING:
    from cnrc_sts.translation.lexicon import Lexicon

_BATCH = 100
_WORDS_NAMED = 10


@dataclass(frozen=True)
class Relatedness:
    """What each language makes of each pair."""

    source: str
    by_language: Mapping[str, Sequence[Comparison]]

    @property
    def scores(self) -> list[float]:
        return self.mean(self.by_language)

    def mean(self, languages: Iterable[str]) -> list[float]:
        """Sim_c(p) = the sum of Sim_l(p) over the languages l of c, divided by their number.

        A language that cannot score a pair is left out of that pair's mean. If none can, it scores 0.
        """
        pairs = zip(*(self.by_language[language] for language in languages), strict=True)
        return [fmean([each.score for each in pair if each.score is not None] or [0.0]) for pair in pairs]

    @property
    def unknown(self) -> int:
        """How many pairs hold a word that some space lacks."""
        return sum(
            any(each.unknown for each in pair) for pair in zip(*self.by_language.values(), strict=True)
        )

    @property
    def unknown_words(self) -> dict[str, list[str]]:
        return {
            language: list(dict.fromkeys(word for each in comparisons for word in each.unknown))
            for language, comparisons in self.by_language.items()
        }

    @property
    def unscored(self) -> int:
        """How many pairs no language could score."""
        pairs = zip(*self.by_language.values(), strict=True)
        return sum(all(each.score is None for each in pair) for pair in pairs)


def score_relatedness(
    pairs: Sequence[TextPair],
    spaces: Sequence[Space | PathLike],
    method: str,
    *,
    language: str | None = None,
    lexicons: Mapping[str, PathLike] | None = None,
    translations: Mapping[str, Sequence[TextPair]] | None = None,
    translator: str | None = None,
) -> Relatedness:
    """Score pairs of words or texts in every space, and warn of the words that a space lacks.

    `language` is that of the pairs, by default the first space's. Another language takes the pairs from
    `translations`, else from `translator` (Spanish to English: "shipped", a folder or a Hub name),
    else from `lexicons`.
    """
    check_method(method)
    loaded = load_spaces(spaces)
    source = language or loaded[0].language
    targets = [space.language for space in loaded if space.language != source]
    for code in (source, *(lexicons or {})):
        check_language(code)
    for number, pair in enumerate(pairs, 1):
        if problem := length_problem(*pair):
            raise InputError(f"pair {number}: {problem}")
    versions = {source: pairs, **_check_translations(translations or {}, targets, len(pairs))}
    if translator is not None:
        if source != "es" or "en" not in targets or "en" in versions:
            raise InputError(
                f"{argument('translator')} needs Spanish input, "
                f"an English space and no English {argument('translations')}"
            )
        versions["en"] = _machine_translate(pairs, translator)
    missing = [code for code in targets if code not in versions]
    tables = _load_lexicons([source, *missing] if missing else [], lexicons or {})

    translators = {
        s.language: PairTranslator(source, s, tables, method) for s in loaded if s.language in missing
    }

    def compare(space: Space, start: int) -> list[Comparison]:
        batch: Iterable[TextPair] = versions.get(space.language, pairs)[start : start + _BATCH]
        if space.language in translators:
            batch = map(translators[space.language].translate, batch)
        return [space.compare(*pair, method) for pair in batch]

    result = Relatedness(source, _in_parallel(compare, loaded, len(pairs)))
    _report_gaps(result)
    return result


def _in_parallel(
    compare: Callable[[Space, int], list[Comparison]], spaces: Sequence[Space], count: int
) -> dict[str, list[Comparison]]:
    """A thread for each space. They meet after every batch, so that Ctrl-C need not wait for the last."""
    # Asking each analyser imports spaCy here, where threads cannot race to.
    found: dict[str, list[Comparison]] = {space.analyser.language: [] for space in spaces}
    with ThreadPoolExecutor(len(spaces)) as pool:
        for start in track(range(0, count, _BATCH), "Scoring", unit=" batches"):
            for language, batch in zip(found, pool.map(compare, spaces, repeat(start)), strict=True):
                found[language] += batch
    return found


def load_spaces(spaces: Sequence[Space | PathLike]) -> list[Space]:
    loaded = [space if isinstance(space, Space) else Space.load(space) for space in spaces]
    languages = [space.language for space in loaded]
    if not loaded or len(set(languages)) < len(languages):
        raise InputError(f"give one space for each language, not: {', '.join(languages) or 'none'}")
    return loaded


def _check_translations(
    translations: Mapping[str, Sequence[TextPair]], targets: Sequence[str], count: int
) -> Mapping[str, Sequence[TextPair]]:
    for code, pairs in translations.items():
        if code not in targets:
            raise InputError(
                f"{argument('translations')} for {code}: that is the input's own language, or has no space"
            )
        if len(pairs) != count:
            raise InputError(f"there are {count} pairs but {len(pairs)} {code} translations")
    return translations


def _machine_translate(pairs: Sequence[TextPair], translator: str) -> list[TextPair]:
    from cnrc_sts.translation.translators import load_translator

    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    engine = load_translator(None if translator == "shipped" else translator)
    english = dict(zip(texts, engine.translate(texts), strict=True))
    return [(english[first], english[second]) for first, second in pairs]


def _load_lexicons(languages: Sequence[str], paths: Mapping[str, PathLike]) -> dict[str, "Lexicon"]:
    from cnrc_sts.translation.lexicon import Lexicon

    for code in languages:
        if code not in ("en", "es", *paths):
            raise InputError(
                f"no {code}-English lexicon is shipped: make one with `cnrc-sts build lexicon` and give "
                + worded("it in `lexicons`", f"--lexicon {code}=FILE")
                + f", or give {argument('translations')}"
            )
    return {code: Lexicon.load(paths.get(code)) for code in languages if code != "en"}


def _report_gaps(result: Relatedness) -> None:
    for language, words in result.unknown_words.items():
        skipped = sum(each.score is None for each in result.by_language[language])
        if words:
            more = f" and {len(words) - _WORDS_NAMED} more" if len(words) > _WORDS_NAMED else ""
            effect = f"; it cannot score {skipped} of the pairs" if skipped else ""
            warn(f"unknown to the {language} space: {', '.join(words[:_WORDS_NAMED])}{more}{effect}")
    if result.unscored:
        warn(f"{result.unscored} of the pairs scored 0 only because a side has no word that any space knows")
