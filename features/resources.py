"""The learned parts that features draw on, each loaded when it is first needed."""

import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from cnrc_sts.base.errors import InputError, ResourceError
from cnrc_sts.base.storage import checksum
from cnrc_sts.languages.ngrams import SHIPPED_NGRAMS
from cnrc_sts.languages.word_weights import SHIPPED_SALIENCE, SHIPPED_WORD_WEIGHTS
from cnrc_sts.networks.encoder import DEFAULT_ENCODER, Encoder

if TYPE_CHECKING:
    from cnrc_sts.features.roles.labeller import RoleLabeller
    from cnrc_sts.networks.cross_encoder import CrossEncoder
    from cnrc_sts.networks.static_vectors import StaticVectors
    from cnrc_sts.relatedness import Space
    from cnrc_sts.translation.lexicon import Lexicon
    from cnrc_sts.translation.translators import Translator

BUILT_IN = "built-in"
DEVICES = ("cpu", "cuda")

DEFAULTS = {
    "word_weights": BUILT_IN,
    "salience": BUILT_IN,
    "ngrams": BUILT_IN,
    "encoder": DEFAULT_ENCODER,
    "vectors": BUILT_IN,  # Derived from the encoder.
    "lexicon": BUILT_IN,
    "roles": BUILT_IN,
    "translator": BUILT_IN,
    "cross_encoder": "cross-encoder/stsb-roberta-base",
    "space": BUILT_IN,  # None ships: the user builds one.
}

_FIXED = {"word_weights": SHIPPED_WORD_WEIGHTS, "salience": SHIPPED_SALIENCE, "ngrams": SHIPPED_NGRAMS}


class Resources:
    """`names` gives a path or Hub name for each kind of resource that is not the default."""

    def __init__(
        self, names: Mapping[str, str] | None = None, *, device: str = "cpu", threads: int | None = None
    ) -> None:
        if device not in DEVICES:
            raise InputError(f"the device must be {' or '.join(DEVICES)}, not {device!r}")
        self.names = DEFAULTS | dict(names or {})
        self.device = device
        self.threads = threads
        self._encoders: dict[str, Encoder] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """Another process gets the names, and loads what it needs for itself."""
        return Resources, (self.names,), {"device": self.device, "threads": self.threads}

    def name(self, kind: str) -> str:
        name = self.names[kind]
        if os.path.isabs(name) and not os.path.exists(name):
            raise ResourceError(
                f"the {kind} is not at {name}: put it back, or put a copy in the model's folder"
            )
        return name

    def _path(self, kind: str) -> str | None:
        return None if self.names[kind] == BUILT_IN else self.name(kind)

    def encoder_named(self, name: str) -> Encoder:
        if name not in self._encoders:
            self._encoders[name] = Encoder(name, device=self.device, threads=self.threads)
        return self._encoders[name]

    @cached_property
    def lexicon(self) -> "Lexicon":
        from cnrc_sts.translation.lexicon import Lexicon

        return Lexicon.load(self._path("lexicon"))

    @cached_property
    def vectors(self) -> "StaticVectors":
        from cnrc_sts.networks.static_vectors import derived_vectors, imported_vectors

        path = self._path("vectors")
        return imported_vectors(path) if path else derived_vectors(self.name("encoder"), self.device)

    @cached_property
    def labeller(self) -> "RoleLabeller":
        from cnrc_sts.features.roles.labeller import RoleLabeller

        return RoleLabeller.load(self._path("roles"))

    @cached_property
    def translator(self) -> "Translator":
        from cnrc_sts.translation.translators import load_translator

        return load_translator(self._path("translator"), device=self.device, threads=self.threads)

    @cached_property
    def cross_encoder(self) -> "CrossEncoder":
        from cnrc_sts.networks.cross_encoder import CrossEncoder

        return CrossEncoder(self.name("cross_encoder"), device=self.device, threads=self.threads)

    @cached_property
    def space(self) -> "Space":
        from cnrc_sts.relatedness import Space

        if (path := self._path("space")) is None:
            raise InputError("esa, lsa and ssa need --space: an English space made by `relatedness build`")
        space = Space.load(path)
        if space.language != "en":
            raise InputError(f"the space in {path} is not English: esa, lsa and ssa compare English texts")
        return space

    def identity(self, kind: str) -> dict[str, str]:
        """A checksum of the resource, and its Hub revision if it has one."""
        if kind in _FIXED:
            return {"checksum": checksum(_FIXED[kind])}
        if kind == "encoder":
            return self.encoder_named(self.name(kind)).identity
        if kind == "lexicon":
            from cnrc_sts.translation.lexicon import SHIPPED_LEXICON

            return {"checksum": checksum(self._path(kind) or SHIPPED_LEXICON)}
        if kind == "roles":
            from cnrc_sts.features.roles.labeller import SHIPPED_ROLES

            return {"checksum": checksum(self._path(kind) or SHIPPED_ROLES)}
        return dict(getattr(self, kind).identity)
