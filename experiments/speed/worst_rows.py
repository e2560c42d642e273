"""The cost of the worst rows within the limits: `python -m experiments.speed.worst_rows [MODEL...]`."""

import random
import sys

from cnrc_sts.languages.limits import MAX_CHARACTERS, MAX_TOKENS
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.scoring.loading import FITTED_MODELS
from experiments.assessment.reporting import print_table
from experiments.common import WORK
from experiments.speed.measuring import measure, news_pairs


def rows() -> dict[str, list[str]]:
    chance, news = random.Random(0), news_pairs(300).read_text(encoding="utf-8").splitlines()

    def of(*choices: str, gap: str = " ") -> list[str]:
        return [gap.join(chance.choices(choices, k=MAX_CHARACTERS)) for _ in range(2)]

    return {
        "news": [" ".join(line.split("\t")[side] for line in news) for side in (0, 1)],
        "one-letter words": of(*"abcdefghijklmnopqrstuvwxyz"),
        "punctuation": of(*".,;:!?()-", gap=""),
        "numbers": of(*map(str, range(1000, 9999))),
        "one word": ["casa " * MAX_CHARACTERS, "house " * MAX_CHARACTERS],
        "names": of("Ana", "Luis", "Pedro", "Smith", "London", "no", "not", "dijo", "said", "y"),
        "one long word": of(*"abcdefghijklmnopqrstuvwxyz", gap=""),
        "Chinese": of(*map(chr, range(0x4E00, 0x5E00)), gap=""),
    }


def longest_allowed(text: str) -> str:
    return text[: tokenize(text[:MAX_CHARACTERS])[:MAX_TOKENS][-1].end]


if __name__ == "__main__":
    table = []
    for model in sys.argv[1:] or FITTED_MODELS:
        path = WORK / f"worst-{model}.txt"
        for kind, texts in rows().items():
            path.write_text("\t".join(map(longest_allowed, texts)) + "\n", encoding="utf-8")
            options = ["--model", model, "--format", "jsonl", "--on-error", "skip", "--jobs", 1]
            usage = measure([sys.executable, "-m", "cnrc_sts", "predict", path, *options])
            outcome = "refused" if '"score": null' in usage.output else "scored"
            table.append([model, kind, outcome, f"{usage.processor_seconds:.1f}", f"{usage.megabytes:.0f}"])
    print_table(["Model", "Row", "Outcome", "Processor seconds", "Peak MB"], table)
