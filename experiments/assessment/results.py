"""Every model on the report-only sets, with intervals and paired tests against the peer."""

import sys

from experiments.assessment.reporting import correlation, lead, print_table

CROSSLINGUAL = ["News", "MultiSource", "2016", "4a", "4b"]
ENGLISH = ["2015 English", "2017 English"]

# `best` and `emap` have met sentences of 2015 in training; `qa` is for translation output alone.
REPORTED = {
    "peer": CROSSLINGUAL + ENGLISH,
    "balanced": CROSSLINGUAL + ENGLISH,
    "fast": CROSSLINGUAL + ENGLISH,
    "best": CROSSLINGUAL,
    "qa": ["4b"],
    "emap": CROSSLINGUAL,
    "mt1": [*CROSSLINGUAL, "2015 English"],
    "mt2": [*CROSSLINGUAL, "2015 English"],
}

if __name__ == "__main__":
    systems, columns = sys.argv[1:] or list(REPORTED), CROSSLINGUAL + ENGLISH
    rows = [
        [system, *(correlation(system, c) if c in REPORTED[system] else "" for c in columns)]
        for system in systems
    ]
    print_table(["Pearson", *columns], rows)
    rows = [
        [system, *(lead(system, "peer", c) if c in REPORTED[system] else "" for c in columns[2:])]
        for system in systems
        if system != "peer"
    ]
    print_table(["Lead over the peer", *columns[2:]], rows)
