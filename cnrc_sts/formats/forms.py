"""A message and its translation as pairs of texts: one for each plural form or other branch."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from cnrc_sts.base.wording import first_few
from cnrc_sts.formats import plurals
from cnrc_sts.text.choices import Choice, Pattern, choices_in, texts_in
from cnrc_sts.text.message import Facts, Fault, Message
from cnrc_sts.text.preparation import prepare

MAX_FORMS = 200
MAX_CHARACTERS = 200_000  # Of all the forms of one message, each of which repeats what they share.

_FEW = 2  # A form for so many numbers or fewer may spell them out.
_LOOKS_LIKE_A_COUNT = re.compile(r"^%.*[$)][hlzjt]*[du]$|\b(?:n|0|num\w*|\w*count)\b|^%1$", re.IGNORECASE)

Branching = tuple[
    tuple[Choice, str], ...
]  # Choices, each within the one before, and the branch that each takes.


class Form(NamedTuple):
    """One text that a translation can show, and the original's text that it answers to."""

    path: Branching
    source: str
    target: str
    optional: tuple[str, ...] = ()
    faults: tuple[Fault, ...] = ()


class Translation:
    """A message in two languages, each of which has its own branches."""

    def __init__(
        self, source: Pattern, target: Pattern, tags: Sequence[str], syntax: tuple[str, ...]
    ) -> None:
        self.source, self.target, self.syntax = source, target, syntax
        self.source_tag, self.tag = tags
        self._known_keys: dict[str, set[str]] = {}
        self._originals = {choice.name: choice for choice in choices_in(source)}
        self._counts = {choice.count for side in (source, target) for choice in choices_in(side)} - {""}
        # The program provides whatever any branch of the original shows.
        self._provided = self._counts.union(*map(self._keys, texts_in(source) if self._originals else ()))

    def forms(self) -> list[Form] | None:
        """In the translation's order; None past the limits. The first bears the faults of the whole."""
        paths = list(islice(_paths(self.target), MAX_FORMS + 1)) or [()]
        sides = (self.source, self.source_tag), (self.target, self.tag)
        lengths = (len(self._text(*side, path)) for path in paths for side in sides)
        if len(paths) > MAX_FORMS or (paths[1:] and sum(lengths) > MAX_CHARACTERS):
            return None
        # A branch may be a reference, which has no text here, or be left blank in the original too.
        own = (path for path in paths if not path or path[-1][0].branches[path[-1][1]].pattern)
        forms = [form for form in map(self._form, own) if form.source.strip() or not form.path]
        if not any(form.target.strip() for form in forms):
            return [form._replace(faults=()) for form in forms]
        whole = dict.fromkeys(fault for choice in choices_in(self.target) for fault in self._faults(choice))
        if self._is_flattened():
            whole[Fault("plural", "it has one text for every number", "warning")] = None
        return [forms[0]._replace(faults=(*whole, *forms[0].faults)), *forms[1:]]

    def _is_flattened(self) -> bool:
        """Whether the original varies by a number and the translation does not, though its language does."""
        varies = any(
            choice.kind == "plural"
            and len({"".join(texts_in(each.pattern)) for each in choice.branches.values()}) > 1
            for choice in self._originals.values()
        )
        return varies and not any(choices_in(self.target)) and len(plurals.categories(self.tag)) > 2

    def _form(self, path: Branching) -> Form:
        target = self._text(self.target, self.tag, path, is_own=True)
        if not path and not self._originals:
            return Form(path, "".join(texts_in(self.source)), target)
        own = self._text(self.source, self.source_tag, path)
        counted = [(choice, selector) for choice, selector in path if choice.kind != "select"]
        if not target.strip():
            fault = Fault("plural" if counted else "empty", f"the form {label(path)} is empty")
            return Form(path, own, target, faults=(fault,) if path else ())
        form = (
            self._plural_form(Form(path, own, target), *counted[-1]) if counted else Form(path, own, target)
        )
        spelled = {each.count for each, name in counted[:-1] if len(self._numbers(each, name)) <= _FEW}
        optional = {*form.optional, *spelled} | (self._provided - self._keys(form.source))
        return form._replace(optional=tuple(sorted(optional - {""})))

    def _plural_form(self, form: Form, choice: Choice, selector: str) -> Form:
        """A plural form may answer to the original's singular or to its plural, and spell a number out."""
        numbers = self._numbers(choice, selector)
        rest = tuple(step for step in form.path if step[0] is not choice)
        general = self._text(self.source, self.source_tag, rest)
        has, own_keys, general_keys = map(self._keys, (form.target, form.source, general))
        if len(numbers) > _FEW:
            lacking = general_keys - has
            counts = {key for key in lacking if self._is_count(key, choice) or key not in own_keys}
            if not _is_singular(numbers) or not counts or has - general_keys:
                return form if has == own_keys else form._replace(source=general)
            more = " and ".join(map(str, [number for number in numbers if number > 1][:2]))
            note = f"the form {label(form.path)} serves {more} too, so it must show the number"
            form = form._replace(faults=(Fault("plural", note),))
            return form if has == own_keys else self._spelled(form._replace(source=general), min(counts), 1)
        if has == own_keys:
            return form
        if has == general_keys or (has - own_keys and has <= general_keys):
            form, own_keys = form._replace(source=general), general_keys
        counts = {key for key in own_keys - has if self._is_count(key, choice)}
        return self._spelled(form, min(counts), max(numbers) - choice.offset) if counts else form

    def _numbers(self, choice: Choice, selector: str) -> Sequence[int]:
        """The numbers that a branch serves. One that the language has no use for is taken at its name."""
        unused = {"zero": [0], "one": [1], "two": [2]}.get(selector, plurals.NUMBERS)
        return plurals.served(choice, self.tag).get(selector) or unused

    def _is_count(self, key: str, choice: Choice) -> bool:
        """By its name where the format fixes that. Otherwise by its looks, or as the only placeholder."""
        if key == choice.count or choice.count in self._keys_shown():
            return key == choice.count
        return bool(_LOOKS_LIKE_A_COUNT.search(key)) or self._keys_shown() == {key}

    def _keys_shown(self) -> set[str]:
        return self._keys(self._text(self.source, self.source_tag, ()))

    def _spelled(self, form: Form, key: str, number: int) -> Form:
        """The original with a number in place of its count, unless that would renumber its arguments."""
        prepared = prepare(Message(form.source, Facts(self.syntax)))
        mark = next(mark for mark in prepared.marks if mark.key == key)
        spelled = f"{prepared.original[: mark.start]}{number}{prepared.original[mark.end :]}"
        if self._keys(spelled) == self._keys(form.source) - {key}:
            return form._replace(source=spelled)
        return form._replace(optional=(key,))

    def _keys(self, text: str) -> set[str]:
        if text not in self._known_keys:
            marks = prepare(Message(text, Facts(self.syntax))).marks
            self._known_keys[text] = {mark.key for mark in marks if mark.kind in ("placeholder", "variable")}
        return self._known_keys[text]

    def _text(self, pattern: Pattern, tag: str, path: Branching, is_own: bool = False) -> str:
        """What a message shows where the translation takes this path."""
        taken: Mapping[object, tuple[Choice, str]] = {
            name: step for step in path for name in (step[0], (step[0].name, step[0].kind))
        }
        parts = []
        for part in pattern:
            if isinstance(part, Choice):
                step = taken.get(part) or taken.get((part.name, part.kind))
                if not step and not is_own and len(self._originals) == len(path) == 1:
                    step = path[0] if path[0][0].kind == part.kind else None  # It has another name.
                selector = self._selector(part, tag, *step) if step else part.fallback
                part = self._text(part.branches[selector].pattern, tag, path, is_own)
            parts.append(part)
        return "".join(parts)

    def _selector(self, choice: Choice, tag: str, other: Choice, selector: str) -> str:
        """The branch of a choice that serves where the translation's `other` choice takes `selector`."""
        if choice is other or choice.kind == "select":
            return selector if selector in choice.branches else choice.fallback
        numbers = self._numbers(other, selector)
        if len(numbers) > _FEW and not _is_singular(numbers):
            return choice.fallback
        number = 1 if 1 in numbers else numbers[0]
        return next(
            (each for each, own in plurals.served(choice, tag).items() if number in own), choice.fallback
        )

    def _faults(self, choice: Choice) -> Iterator[Fault]:
        original = self._originals.get(choice.name)
        is_named = choice.name.strip("$").isidentifier()
        if is_named and not original and f"{{{choice.name}}}" not in self._keys_provided():
            yield Fault("placeholder", f"the original has no variable {choice.name}")
        if choice.kind == "select":
            yield from _select_faults(choice, original)
            return
        if original and original.kind not in (choice.kind, "select"):
            yield Fault("plural", f"it is a {choice.kind}, and the original a {original.kind}")
        if original and original.offset != choice.offset:
            yield Fault("plural", f"the offset is {choice.offset}, and the original's is {original.offset}")
        if original and original.kind != "select" and self._may_not_vary(choice, original):
            yield from plurals.faults(choice, self.tag, "warning")
        else:
            yield from plurals.faults(choice, self.tag, "error")

    def _keys_provided(self) -> set[str]:
        return set().union(*map(self._keys, texts_in(self.source)))

    def _may_not_vary(self, choice: Choice, original: Choice) -> bool:
        """Whether it only has the original's branches, and that lacks forms too or shows no number."""
        if choice.branches.keys() != original.branches.keys():
            return False
        return bool(plurals.missing_forms(original, self.source_tag)) or not self._keys_shown()


def label(path: Branching) -> str:
    """The name of a form: the selectors that lead to it."""
    return ",".join(selector for _, selector in path)


def _is_singular(numbers: Sequence[int]) -> bool:
    return 1 in numbers and 2 not in numbers


def _paths(pattern: Pattern) -> Iterator[Branching]:
    """A path to each branch. Every choice off it falls back, so later choices skip the path that does."""
    for number, choice in enumerate(part for part in pattern if isinstance(part, Choice)):
        for selector, branch in choice.branches.items():
            if any(isinstance(part, Choice) for part in branch.pattern):
                yield from (((choice, selector), *rest) for rest in _paths(branch.pattern))
            elif not number or selector != choice.fallback:
                yield ((choice, selector),)


def _select_faults(choice: Choice, original: Choice | None) -> Iterator[Fault]:
    """A language may need more keywords or fewer, but one in place of another is never chosen."""
    if choice.needs_other and "other" not in choice.branches:
        yield Fault("placeholder", f"the choice by {choice.name} has no branch named other")
    if original and original.kind == "select":
        added = sorted(choice.branches.keys() - original.branches.keys() - {choice.fallback})
        lost = sorted(original.branches.keys() - choice.branches.keys() - {original.fallback})
        if added and lost:
            yield Fault("placeholder", f"it has the branch {first_few(added)} in place of {first_few(lost)}")
        elif lost and choice.needs_other:
            yield Fault("placeholder", f"the branch {first_few(lost)} is missing", "warning")
