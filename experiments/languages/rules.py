"""The flags that need no network, on people's translations into each language.

`--development` uses NTREX, on which the thresholds were set, in place of FLORES.
"""

import random
import re
import sys
from collections.abc import Sequence

from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.features.flags.rules import find_flags
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.expectation import Expectation
from experiments.assessment.reporting import print_table
from experiments.comparer.corpora import Translation, read_parallel

LANGUAGES = ("fr", "de", "pt", "it", "ca", "ro", "ru", "ar", "zh", "ja")
RESOURCES = Resources()


def share(flag: str, pairs: Sequence[Translation], languages: str) -> str:
    analysed = analyse(pairs, RESOURCES, Expectation.of(languages))
    return f"{sum(bool(find_flags(pair, [flag])) for pair in analysed) / len(pairs):.1%}"


def with_a_wrong_digit(pairs: Sequence[Translation]) -> list[Translation]:
    """One digit of a number that both sides have is changed on the foreign side."""
    chance, changed = random.Random(0), []
    for foreign, english in pairs:
        if shared := [
            match for match in re.finditer(r"\d+", foreign) if match[0] in re.findall(r"\d+", english)
        ]:
            at = chance.randrange(*chance.choice(shared).span())
            digit = chance.choice([each for each in "123456789" if each != foreign[at]])
            changed.append((foreign[:at] + digit + foreign[at + 1 :], english))
    return changed


if __name__ == "__main__":
    corpus, rows = "ntrex" if "--development" in sys.argv else "flores-devtest", []
    for language in LANGUAGES:
        pairs, stated = read_parallel(corpus, language)[:1012], f"{language}+en"
        everyday = read_parallel("tatoeba", language)
        rows.append(
            [
                language,
                share("language", pairs, stated),
                share("language", random.Random(len(corpus)).sample(everyday, 1000), stated),
                share("language", pairs, "auto"),
                share("language", read_parallel(corpus, "es")[:500], stated),
                share("number", pairs, stated),
                share("number", with_a_wrong_digit(pairs), stated),
            ]
        )
    header = [
        "`language`: sound",
        "Sound Tatoeba",
        "Among Spanish",
        "Spanish among it",
        "`number`: sound",
        "Wrong digit",
    ]
    print_table(["", *header], rows)
