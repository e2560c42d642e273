"""Messages under nested keys, as JSON and YAML hold them, with the plural forms of Rails and i18next."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple

from cnrc_sts.formats.messages import Entry
from cnrc_sts.formats.plurals import categories
from cnrc_sts.text.choices import CATEGORIES, Branch, Choice

Route = tuple[str | int, ...]
Entries = Iterator[tuple[Hashable, Entry]]

_SUFFIXED = re.compile(rf"(?s)(?P<base>.+)_(?P<form>{'|'.join(CATEGORIES)}|plural|[0-5])")


class Text(NamedTuple):
    """A string of a tree, and the line that it starts on."""

    text: str
    line: int


def key_of(route: Route) -> str:
    """The steps to a message, joined by dots."""
    return ".".join(map(str, route))


class Tree:
    """Reads the entries of one language. The part of each is the routes of the members that hold it."""

    def __init__(self, tag: str, original: Mapping[Hashable, Entry] | None) -> None:
        self._tag, self._original = tag, original

    def entries(self, value: Any, route: Route = ()) -> Entries:
        """Those under a value of the tree."""
        if isinstance(value, Text):
            yield key_of(route), Entry(key_of(route), value.line, [value.text], _part(route))
        elif isinstance(value, list):
            for index, item in enumerate(value):
                yield from self.entries(item, (*route, index))
        elif isinstance(value, dict) and route and self._holds_forms(value, route):
            yield key_of(route), _nested_plural(value, route)
        elif isinstance(value, dict):
            yield from self._members(value, route)

    def _is_plural(self, key: str) -> bool:
        """Whether the original has it as one."""
        entry = (self._original or {}).get(key)
        return entry is not None and isinstance(entry.pattern[0], Choice)

    def _is_plain(self, key: str) -> bool:
        return key in (self._original or ()) and not self._is_plural(key)

    def _holds_forms(self, members: dict[str, Any], route: Route) -> bool:
        """Whether a section is a plural as Rails has them: {one: ..., other: ...}."""
        texts = {name: each for name, each in members.items() if each is not None}
        if not texts or not all(isinstance(each, Text) for each in texts.values()):
            return False
        if self._original is not None and key_of(route) in self._original:
            return not texts.keys().isdisjoint(CATEGORIES)
        if any(self._is_plain(key_of((*route, name))) for name in texts):
            return False
        has_count = "other" in texts and ("one" in texts or "count" in texts["other"].text)
        return has_count and all(name in CATEGORIES or name.isdecimal() for name in texts)

    def _members(self, members: dict[str, Any], route: Route) -> Entries:
        """i18next's plurals are members whose names differ in their endings."""
        groups: dict[str, dict[str, str]] = defaultdict(dict)
        for name, value in members.items():
            if isinstance(value, Text) and (suffixed := _SUFFIXED.fullmatch(name)):
                groups[suffixed["base"]][suffixed["form"]] = name
        plurals = {
            base: self._with_bare_key(base, names, members)
            for base, names in groups.items()
            if self._are_forms(base, names, members, route)
        }
        base_of = {name: base for base, names in plurals.items() for name in names.values()}
        done = set()
        for name, value in members.items():
            if (base := base_of.get(name)) is None:
                for identity, entry in self.entries(value, (*route, name)):
                    yield (identity, "bare") if name in plurals else identity, entry
            elif base not in done:
                done.add(base)
                yield key_of((*route, base)), self._suffixed_plural(base, plurals[base], members, route)

    def _are_forms(self, base: str, names: dict[str, str], members: dict[str, Any], route: Route) -> bool:
        """Keys such as step_one and gender_other end alike by chance."""
        if self._original is not None:
            own = (key_of((*route, name)) for name in names.values())
            return key_of((*route, base)) in self._original and not any(map(self._is_plain, own))
        if "plural" in names:
            return isinstance(members.get(base), Text)
        if any(form.isdecimal() for form in names):
            return False
        return {"one", "other"} <= names.keys() or any("{{count" in members[n].text for n in names.values())

    def _with_bare_key(self, base: str, names: dict[str, str], members: dict[str, Any]) -> dict[str, str]:
        """The key with no ending serves for a form that is missing."""
        if "plural" in names:  # Before version 4.
            names = {"other" if form == "plural" else form: name for form, name in names.items()}
        missing = [form for form in categories(self._tag) or ("one", "other") if form not in names]
        is_numbered = any(form.isdecimal() for form in names)
        if isinstance(members.get(base), Text) and missing and not is_numbered:
            return {missing[0] if "other" in names else missing[-1]: base, **names}
        return names

    def _suffixed_plural(
        self, base: str, names: dict[str, str], members: dict[str, Any], route: Route
    ) -> Entry:
        order = dict(enumerate(categories(self._tag)))  # Version 3 numbered the forms.
        branches = {
            order.get(int(form), "other") if form.isdecimal() else form: Branch(
                [members[name].text], members[name].line, key_of((*route, name))
            )
            for form, name in names.items()
        }
        kind = "selectordinal" if base.endswith("_ordinal") else "plural"
        choice = Choice(kind, branches, count="{{count}}", needs_other=False, has_own_zero=True)
        part = tuple(each for name in names.values() for each in _part((*route, name)))
        return Entry(key_of((*route, base)), next(iter(branches.values())).line, [choice], part)


def _nested_plural(members: dict[str, Any], route: Route) -> Entry:
    branches = {
        f"={name}" if name.isdecimal() else name: Branch([each.text], each.line, key_of((*route, name)))
        for name, each in members.items()
        if each is not None
    }
    choice = Choice("plural", branches, count="%(count)s", has_own_zero=True)
    return Entry(key_of(route), next(iter(branches.values())).line, [choice], _part(route))


def _part(route: Route) -> tuple[Route, ...]:
    """A list goes whole, since its other items would change places."""
    return (route[: next((at for at, step in enumerate(route) if isinstance(step, int)), len(route))],)
