"""Which features can be worked out for which languages, and what a model does without the rest."""

from collections.abc import Collection, Sequence

from cnrc_sts.base.errors import InputError, argument, worded
from cnrc_sts.base.wording import first_few
from cnrc_sts.features import registry
from cnrc_sts.features.registry import Feature, needs_of
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.codes import ENGLISH, Language, name_of
from cnrc_sts.languages.expectation import LanguagePair, described
from cnrc_sts.languages.pack import pack_of

_BUILDABLE = ("lexicon", "translator")
_RULES = "rules"
_BALANCED = worded('`load("balanced")`', "--model balanced")
_OF_MEANING = {"encoder", "comparer", "vectors", "cross_encoder", "entailment", "joint_encoder", *_BUILDABLE}


def lacking(
    names: Sequence[str], resources: Resources, languages: LanguagePair, expected: Collection[Language]
) -> set[str]:
    """The kinds of resource that these features lack for the languages, and "rules" if a pack lacks some."""
    lacks = set()
    for feature in _features(names):
        for kind in feature.needs:
            read = languages if kind in _needed_for_original(feature) else [ENGLISH]
            if not resources.serves(kind, read, expected):
                lacks.add(kind)
        if feature.speaks and not all(feature.speaks(pack_of(language)) for language in languages):
            lacks.add(_RULES)
    return lacks


def _features(names: Sequence[str]) -> list[Feature]:
    return [registry.all_features()[name] for name in names]


def _needed_for_original(feature: Feature) -> Sequence[str]:
    """The resources that must know the pair's own languages. Past a translator, the rest see English."""
    return ["translator"] if "translator" in feature.needs else feature.needs


def compares_meaning(names: Sequence[str]) -> bool:
    """Whether any of the features looks at meaning. Lengths and numbers alone make no model."""
    return not _OF_MEANING.isdisjoint(needs_of(names))


def reduced_feature_lists(names: Sequence[str], fallback: Sequence[str]) -> list[list[str]]:
    """The features left for another language: with its own lexicon and translator, with one, with neither.

    The `fallback` ones stand in for those that need a lexicon.
    """
    feature_lists = [list(names)]
    for missing in ((), ("translator",), ("lexicon",), _BUILDABLE):
        kept = [
            feature.name
            for feature in _features(names)
            if not feature.speaks and {"roles", "ngrams", *missing}.isdisjoint(_needed_for_original(feature))
        ]
        if "lexicon" in missing and "lexicon" in needs_of(names):
            kept += [name for name in fallback if name not in kept]
        if compares_meaning(kept) and kept not in feature_lists:
            feature_lists.append(kept)
    return feature_lists[1:]


def refusal(names: Sequence[str], resources: Resources, languages: LanguagePair) -> InputError:
    """Why these features, the fewest that a model can do with, do not serve the languages."""
    lacks = lacking(names, resources, languages, languages)
    kinds = [kind for kind in _BUILDABLE if kind in lacks]
    foreign = sorted(set(languages) - {ENGLISH})
    if not kinds or not compares_meaning(names) or "encoder" in needs_of(names):
        unserved = [name for name in names if lacking([name], resources, languages, languages)]
        return InputError(
            f"{first_few(unserved, 4)} cannot be worked out for "
            f"{described(languages)}: train with {argument('languages', '+'.join(languages))} and a preset, "
            f"or use {_BALANCED}"
        )
    if len(foreign) > 1:
        return InputError(
            f"this model goes through a {kinds[0]} into English, so it cannot compare "
            f"{described(languages)}: use {_BALANCED}"
        )
    commands = " and ".join(f"`cnrc-sts build {kind} --language {foreign[0]}`" for kind in kinds)
    return InputError(
        f"this model has no {' or '.join(kinds)} for {name_of(foreign[0])}: make one with {commands} and "
        f"name it with {' and '.join(map(argument, kinds))}, or use {_BALANCED}"
    )


def check_uses(kind: str, names: Sequence[str], keyword: str) -> None:
    """Refuse a `keyword` that replaces a kind of resource which none of these features uses."""
    if kind not in needs_of(names):
        what, users = (
            ("translation", "mt1, mt2, best") if kind == "translator" else (kind, "fast, emap, balanced")
        )
        raise InputError(f"this model uses no {what}: {argument(keyword)} goes with {users} and the like")
