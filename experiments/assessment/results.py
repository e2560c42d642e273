"""Models on the report-only similarity sets, with intervals and paired tests against MiniLM's cosine.

python -m experiments.assessment.results [SYSTEM...]
"""

import sys

from experiments.assessment.reporting import PEER, correlation, lead, print_table

SPANISH = ["News", "MultiSource", "2016", "4a", "4b"]
ENGLISH = ["2015 English", "2017 English"]
OTHERS = ["ar-en", "tr-en", "sts-de", "sts-zh"]

# The cross-encoder, its pupils and `emap` have met sentences of 2015. `qa` is for translation output alone.
REPORTED = {
    PEER: SPANISH + ENGLISH + OTHERS,
    "mpnet cosine": SPANISH + OTHERS,
    "cosine": SPANISH,
    "yisi": SPANISH + OTHERS,
    "balanced": [*SPANISH, "2017 English", *OTHERS],
    "best": SPANISH,
    "fast": SPANISH + ENGLISH,
    "qa": ["4b"],
    "emap": SPANISH,
    "mt1": [*SPANISH, "2015 English"],
    "mt2": [*SPANISH, "2015 English"],
}

if __name__ == "__main__":
    systems = sys.argv[1:] or list(REPORTED)
    for columns in (SPANISH + ENGLISH, OTHERS):
        own = [system for system in systems if set(columns) & set(REPORTED[system])]
        rows = [[s, *(correlation(s, c) if c in REPORTED[s] else "" for c in columns)] for s in own]
        print_table(["Pearson", *columns], rows)
        rows = [
            [s, *(lead(s, PEER, c) if c in REPORTED[s] else "" for c in columns)] for s in own if s != PEER
        ]
        print_table([f"Lead over {PEER}", *columns], rows)
