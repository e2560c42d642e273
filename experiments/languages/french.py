"""The models that need a lexicon or a translator, given French ones built as a user would build them.

They are scored on STS Benchmark's development split, with the first sentence in French.
"""

import cnrc_sts
from cnrc_sts.translation.lexicon_building import build_lexicon
from cnrc_sts.translation.phrase_based.building import build_translator
from experiments.assessment.peer import cached_cosines
from experiments.assessment.reporting import interval, print_table
from experiments.common import CORPORA, WORK
from experiments.comparer.development import translated_benchmark

FOLDER = WORK / "french"
CORPUS = [
    CORPORA / "parallel" / f"{name}.fr-en.tsv.xz" for name in ("tatoeba", "newstest", "ntrex", "tico19")
]

if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    lexicon, translator = {"lexicon": FOLDER / "lexicon.npz"}, {"translator": FOLDER / "translator"}
    if not lexicon["lexicon"].exists():
        build_lexicon(CORPUS, lexicon["lexicon"], language="fr")
    if not translator["translator"].exists():
        build_translator(CORPUS, translator["translator"], language="fr")
    rows = translated_benchmark("fr")
    pairs, gold = [row[:2] for row in rows], [row[2] for row in rows]
    systems = {"Encoder cosine": 2.49 * (cached_cosines(pairs) + 1)}
    for name, own in (("fast", lexicon), ("emap", lexicon), ("mt1", translator), ("mt2", translator)):
        systems[f"`{name}`"] = cnrc_sts.load(name, **own).predict(pairs, languages="fr,en")
    results = {name: cnrc_sts.evaluate((gold, scores))["sets"][0] for name, scores in systems.items()}
    cells = [f"{each['pearson']:.3f} {interval(each['pearson_interval'])}" for each in results.values()]
    print_table([f"{len(pairs)} pairs", *results], [["Pearson", *cells]])
