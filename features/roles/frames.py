"""Semantic frames: a predicate and the spans that fill its roles."""

from typing import NamedTuple

from cnrc_sts.base.storage import SHIPPED

SHIPPED_ROLES = SHIPPED / "roles"

ROLES = ("action", "agent", "patient", "beneficiary", "others")


class Filler(NamedTuple):
    role: str  # Never "action": that is the predicate itself.
    start: int  # Token indices into `tokenize(text)`, the end exclusive.
    end: int


class Frame(NamedTuple):
    predicate: int  # A token index.
    fillers: tuple[Filler, ...]
