"""The learned parts that features draw on. Each kind is one decorated method of `Resources`."""

import copy
import os
import threading
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar, cast

import numpy as np

from cnrc_sts.base.errors import InputError, ResourceError, argument, warn
from cnrc_sts.base.storage import SHIPPED, checksum
from cnrc_sts.features.roles.frames import SHIPPED_ROLES
from cnrc_sts.languages.codes import ENGLISH, SPANISH, Language
from cnrc_sts.languages.expectation import USUAL, LanguagePair
from cnrc_sts.languages.ngrams import SHIPPED_NGRAMS
from cnrc_sts.languages.word_weights import SHIPPED_PIECES, SHIPPED_SALIENCE, SHIPPED_WORD_WEIGHTS
from cnrc_sts.networks.conversion import converted
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.networks.hub import DEFAULT_CROSS_ENCODER, DEFAULT_ENCODER, NLI, HubModel
from cnrc_sts.networks.joint import SHIPPED_ADAPTERS, JointEncoder
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.tuned import COMPARER, Tuned, shipped_comparer, tuned_named
from cnrc_sts.translation.further_lexicons import FURTHER_LANGUAGES, FURTHER_LEXICONS, FurtherLexicon
from cnrc_sts.translation.lexicon import SHIPPED_LEXICON, Lexicon
from cnrc_sts.translation.translators import Translator, load_translator, source_language

if TYPE_CHECKING:
    from cnrc_sts.features.comparer.head import Comparer, EntailmentHead
    from cnrc_sts.features.roles.labeller import RoleLabeller
    from cnrc_sts.networks.cross_encoder import CrossEncoder
    from cnrc_sts.networks.entailment import Entailment
    from cnrc_sts.networks.static_vectors import StaticVectors
    from cnrc_sts.relatedness import Space

T = TypeVar("T")
Identity = dict[str, str]  # A `checksum`; for a network also one of its `settings`, and its Hub `revision`.

BUILT_IN = "built-in"
MULTILINGUAL = "built-in-multilingual"  # Of the lexicon: the Spanish one, and those of the further languages.
DEVICES = ("cpu", "cuda")

_ENTAILMENT_HEAD = SHIPPED / "entailment-head.npz"
_TAGGER = SHIPPED / "entailment-tagger.npz"

KINDS: dict[str, "Kind[Any]"] = {}


class Kind(Generic[T]):
    """A kind of resource. As an attribute of `Resources` it is the resource itself, loaded on first use."""

    def __init__(
        self,
        load: Callable[["Resources"], T],
        default: str,
        identify: Callable[["Resources"], Identity] | None,
        languages: Callable[["Resources"], Collection[Language | None]] | None,
    ) -> None:
        self.name, self.load, self.default = load.__name__, load, default
        self.identify = identify or (lambda resources: dict(getattr(resources, self.name).identity))
        self.languages = languages
        KINDS[self.name] = self

    def __get__(self, resources: "Resources", _: object = None) -> T:
        loaded = resources.loaded_once((self.name, resources.threads), lambda: self.load(resources))
        vars(resources)[self.name] = loaded  # Found from now on without a call.
        return loaded


def kind(
    default: str = BUILT_IN,
    *,
    identify: Callable[["Resources"], Identity] | None = None,
    languages: Callable[["Resources"], Collection[Language | None]] | None = None,
) -> Callable[[Callable[["Resources"], T]], Kind[T]]:
    """Register a loader. Without `identify`, what it loads has an `identity`.

    `languages` is for a kind that serves only some. It gives those of a user's own resource, with None for
    one that the resource does not record; the built-in resource serves Spanish and English.
    """
    return lambda load: Kind(load, default, identify, languages)


def _lexicon_languages(resources: "Resources") -> Collection[Language | None]:
    if resources.names["lexicon"] == MULTILINGUAL:
        return *USUAL, *FURTHER_LANGUAGES
    return resources.lexicon.language, ENGLISH


def _lexicon_identity(resources: "Resources") -> Identity:
    own = {"checksum": checksum(resources.path("lexicon") or SHIPPED_LEXICON)}
    return (
        own | {"further": checksum(FURTHER_LEXICONS)} if resources.names["lexicon"] == MULTILINGUAL else own
    )


def _labeller_languages(resources: "Resources") -> Collection[Language | None]:
    return resources.roles.languages


class Probes(NamedTuple):
    """A user's feature's value on each of some fixed pairs, read as in `languages`; None where it fails."""

    languages: LanguagePair
    values: list[float | None]
    is_exact: bool  # Whether no network had a part in them.
    code: str = ""  # Its `code_checksum`, where the values are all alike and so would show no change.


def with_encoder(kinds: Iterable[str]) -> set[str]:
    """These kinds, and the encoder if any of them may be derived from it."""
    own = set(kinds)
    return own | {"encoder"} if own & {"vectors", "comparer"} else own


class Resources:
    """The learned parts of one model. `names` gives a path or Hub name for each that is not the default.

    `recorded` has the name and identity of those that a saved model was fitted with. They are fetched at
    the recorded revision, and `verify` warns if they differ. `probes` are its record of the user's features.
    """

    def __init__(
        self,
        names: Mapping[str, str] | None = None,
        *,
        device: str = "cpu",
        threads: int | None = None,
        recorded: Mapping[str, Mapping[str, Any]] | None = None,
        probes: Mapping[str, Probes] | None = None,
    ) -> None:
        if device not in DEVICES:
            raise InputError(f"the device must be {' or '.join(DEVICES)}, not {device!r}")
        self.names = {name: each.default for name, each in KINDS.items()} | dict(names or {})
        self.device, self.threads, self.recorded = device, threads, dict(recorded or {})
        self.probes = dict(probes or {})
        self._loaded: dict[object, Any] = {}
        self._lock = threading.RLock()

    def __getstate__(self) -> dict[str, Any]:
        """Another process gets the names, and loads what it needs for itself."""
        return {key: vars(self)[key] for key in ("names", "device", "threads", "recorded", "probes")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _loaded={}, _lock=threading.RLock())

    def with_threads(self, threads: int | None) -> Self:
        """The same resources for a caller with its own number of threads. These are left as they were."""
        other = copy.copy(self)
        other.threads, other._loaded, other._lock = threads, self._loaded, self._lock
        return other

    def loaded_once(self, key: object, load: Callable[[], T]) -> T:
        with self._lock:
            if key not in self._loaded:
                self._loaded[key] = load()
            loaded: T = self._loaded[key]
        return loaded

    def name(self, kind: str) -> str:
        name = self.names[kind]
        if os.path.isabs(name) and not os.path.exists(name):
            raise ResourceError(
                f"the {kind} is not at {name}: put it back, or put a copy in the model's folder"
            )
        return self._shipped_comparer if name == COMPARER else name

    @cached_property
    def _shipped_comparer(self) -> str:
        return shipped_comparer(entry["checksum"] for entry in self.recorded.values())

    def path(self, kind: str) -> str | None:
        """None for the built-in one."""
        return None if self.names[kind] in (BUILT_IN, MULTILINGUAL) else self.name(kind)

    def hub_model(self, kind: str) -> HubModel:
        entry = self.recorded.get(kind, {})
        revision = entry.get("revision") if entry.get("name") == self.names[kind] else None
        return HubModel(self.name(kind), revision, entry.get("pooling") == "plain", self._is_plainly_rounded)

    @property
    def _is_plainly_rounded(self) -> bool:
        """A saved model that records no rounding was fitted with that one, and keeps its scores by it."""
        networks = (self.recorded[each] for each in self.recorded.keys() & {"encoder", "cross_encoder"})
        return any("rounding" not in entry for entry in networks)

    def _other_encoder(self, model: HubModel) -> HubModel:
        return model._replace(is_plainly_rounded=self._is_plainly_rounded)

    def identity(self, kind: str) -> Identity:
        return self.loaded_once(("identity", kind), lambda: KINDS[kind].identify(self))

    def languages(self, kind: str) -> Collection[Language | None] | None:
        """None if it serves them all."""
        of_own = KINDS[kind].languages
        if of_own is None or self.names[kind] == BUILT_IN:
            return of_own and USUAL
        return self.loaded_once(("languages", kind), lambda: of_own(self))

    def serves(self, kind: str, languages: Collection[Language], expected: Collection[Language]) -> bool:
        """A resource that does not record its language is taken to have whichever is `expected`."""
        own = self.languages(kind)
        if self.names[kind] == MULTILINGUAL and len({*languages, ENGLISH}) > 2:  # Each goes with English.
            return False
        return own is None or all(each in own or (None in own and each in expected) for each in languages)

    def record(self, kinds: Iterable[str]) -> None:
        """Note the name and identity of these kinds, as those that a model was fitted with."""
        self.recorded = {each: {"name": self.names[each], **self.identity(each)} for each in sorted(kinds)}

    def verify(self, kinds: Iterable[str]) -> None:
        """Warn, once, of each of these kinds that is not what was recorded."""
        for each in sorted(self.recorded.keys() & with_encoder(kinds)):
            self.loaded_once(("verified", each), lambda each=each: self._compare(each))  # type: ignore[misc]

    def _compare(self, kind: str) -> None:
        recorded, found = self.recorded[kind], self.identity(kind)
        if recorded.get("name") in (BUILT_IN, MULTILINGUAL) and not self.serves(kind, USUAL, USUAL):
            return  # Another language's stands in for the shipped one, as it is meant to.
        differences = {
            "checksum": "is not the one",
            "settings": "has other settings or another tokeniser than the one",
        } | ({"further": "is not the one"} if "further" in found else {})
        for key, difference in differences.items():
            if key in recorded and recorded[key] != found.get(key):
                warn(
                    f"the {kind.replace('_', ' ')} ({self.name(kind)}) {difference} that this model was "
                    "fitted with, so scores may shift; train the model again to match it"
                )
                return

    def encoder_named(self, name: str) -> Encoder:
        model = (
            self.hub_model("encoder") if name == self.name("encoder") else self._other_encoder(HubModel(name))
        )
        return self.loaded_once(
            (model, self.threads), lambda: Encoder(model, device=self.device, threads=self.threads)
        )

    @cached_property
    def rule_encoder(self) -> str:
        """The rules' thresholds were set on the default encoder. Only the user's own labeller changes it."""
        return self.roles.encoder_name if self.path("roles") else DEFAULT_ENCODER

    @cached_property
    def comparer_name(self) -> str:
        """The comparer in use: the model's encoder if that is one, or else the shipped one."""
        return self.name("encoder") if tuned_named(self.name("encoder")) else self._shipped_comparer

    @cached_property
    def restorable(self) -> str | None:
        """The encoder whose states can be had from the comparer's, with no second pass."""
        return self.comparer.base_name if tuned_named(self.name("encoder")) else None

    def _untuned_encoder(self) -> HubModel:
        tuned = tuned_named(self.name("encoder"))
        return self._other_encoder(tuned.base) if tuned else self.hub_model("encoder")

    def lexicon_of(self, language: Language) -> Lexicon:
        """The one between a language and English. No other is loaded for it."""
        if language in FURTHER_LANGUAGES and self.names["lexicon"] == MULTILINGUAL:
            return self.loaded_once(("lexicon", language), lambda: FurtherLexicon.of(language))
        return self.lexicon

    def translator_from(self, language: Language) -> Translator:
        path, revision = self.path("translator"), self.hub_model("translator").revision
        options: dict[str, Any] = {"device": self.device, "threads": self.threads, "revision": revision}
        if not self.serves("translator", [language], ()):  # A neural one must be told what it reads.
            options["language"] = language
        return self.loaded_once(("translator", *options.values()), lambda: load_translator(path, **options))

    @kind(
        identify=lambda _: {"checksum": checksum(SHIPPED_WORD_WEIGHTS), "settings": checksum(SHIPPED_PIECES)}
    )
    def word_weights(self) -> None:
        """The language packs load them."""

    @kind(identify=lambda _: {"checksum": checksum(SHIPPED_SALIENCE)})
    def salience(self) -> dict[str, float]:
        from cnrc_sts.languages.word_weights import shipped_salience

        return shipped_salience()

    @kind(identify=lambda _: {"checksum": checksum(SHIPPED_NGRAMS)}, languages=lambda _: USUAL)
    def ngrams(self) -> None:
        """`languages.ngrams` loads them."""

    @kind(DEFAULT_ENCODER, identify=lambda self: converted(self.hub_model("encoder")).identity)
    def encoder(self) -> Encoder:
        return self.encoder_named(self.name("encoder"))

    @kind()
    def comparer(self) -> "Comparer":
        """The head that was tuned together with the encoder."""
        from cnrc_sts.features.comparer.head import Comparer

        return Comparer(cast(Tuned, tuned_named(self.comparer_name)))

    @kind()
    def vectors(self) -> "StaticVectors":
        """The built-in ones are derived from the encoder."""
        from cnrc_sts.networks.static_vectors import derived_vectors, imported_vectors

        path = self.path("vectors")
        return imported_vectors(path) if path else derived_vectors(self._untuned_encoder(), self.device)

    @kind(identify=_lexicon_identity, languages=_lexicon_languages)
    def lexicon(self) -> Lexicon:
        return Lexicon.load(self.path("lexicon"))

    @kind(
        identify=lambda self: {"checksum": checksum(self.path("roles") or SHIPPED_ROLES)},
        languages=_labeller_languages,
    )
    def roles(self) -> "RoleLabeller":
        from cnrc_sts.features.roles.labeller import RoleLabeller

        return RoleLabeller.load(self.path("roles"))

    @kind(languages=lambda self: (source_language(self.name("translator")), ENGLISH))
    def translator(self) -> Translator:
        own = next(iter(self.languages("translator") or ()))
        return self.translator_from(own or SPANISH)

    @kind(DEFAULT_CROSS_ENCODER, identify=lambda self: converted(self.hub_model("cross_encoder")).identity)
    def cross_encoder(self) -> "CrossEncoder":
        from cnrc_sts.networks.cross_encoder import CrossEncoder

        return CrossEncoder(self.hub_model("cross_encoder"), device=self.device, threads=self.threads)

    @kind(identify=lambda _: {"checksum": checksum(SHIPPED_ADAPTERS)})
    def joint_encoder(self) -> JointEncoder:
        return JointEncoder(threads=self.threads)

    @kind(NLI)
    def entailment(self) -> "Entailment":
        from cnrc_sts.networks.entailment import Entailment

        return Entailment(self.hub_model("entailment"))

    @kind(identify=lambda _: {"checksum": checksum(_ENTAILMENT_HEAD)})
    def entailment_head(self) -> "EntailmentHead":
        from cnrc_sts.features.comparer.head import EntailmentHead

        return EntailmentHead(_ENTAILMENT_HEAD)

    @kind(identify=lambda _: {"checksum": checksum(_TAGGER)})
    def entailment_tagger(self) -> dict[str, Floats]:
        with np.load(_TAGGER) as arrays:
            return {name: array.astype(np.float32) for name, array in arrays.items()}

    @kind()
    def space(self) -> "Space":
        """None ships: the user builds one."""
        from cnrc_sts.relatedness import Space

        if (path := self.path("space")) is None:
            raise InputError(
                f"esa, lsa and ssa need {argument('space')}: an English space made by `relatedness build`"
            )
        space = Space.load(path)
        if space.language != ENGLISH:
            raise InputError(f"the space in {path} is not English: esa, lsa and ssa compare English texts")
        return space
