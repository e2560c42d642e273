"""Text as people type it in a hurry."""

import random
from collections.abc import Callable, Iterable, Sequence

from cnrc_sts.features.comparer.examples import Example, Span
from cnrc_sts.text.cleaning import unaccent


def typed_plainly(examples: Iterable[Example], chance: random.Random) -> list[Example]:
    """The examples, now and then with a side as people type it: no accents, capitals or full stop."""

    def habit() -> Callable[[str, Sequence[Span] | None], tuple[str, Sequence[Span] | None]]:
        is_careless = chance.random() < 0.1
        lower, bare, unstopped = (chance.random() < (0.7 if is_careless else 0.02) for _ in range(3))

        def retyped(text: str, spans: Sequence[Span] | None) -> tuple[str, Sequence[Span] | None]:
            plain = text.lower() if lower else text
            plain = "".join(unaccent(c) if c < "\u0250" else c for c in plain) if bare else plain
            if len(plain) != len(text):
                return text, spans
            kept = (plain.lstrip("¿¡") if unstopped else plain) or plain
            moved = spans and [(a - len(plain) + len(kept), b - len(plain) + len(kept)) for a, b in spans]
            return (kept.rstrip(".?!") if unstopped else kept) or kept, moved

        return retyped

    of_first, of_second = habit(), habit()
    retyped = []
    for example in examples:
        first, wrong_in_first = of_first(example.first, example.wrong_in_first)
        second, wrong_in_second = of_second(example.second, example.wrong_in_second)
        retyped.append(
            Example(first, second, example.similarity, example.error, wrong_in_first, wrong_in_second)
        )
    return retyped
