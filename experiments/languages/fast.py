"""`fast` in each of its languages, on STS Benchmark's development split with one side translated."""

import cnrc_sts
from experiments.assessment.reporting import interval, print_table
from experiments.comparer.development import translated_benchmark
from experiments.filtering.noise import WITH_A_LEXICON

if __name__ == "__main__":
    model, cells = cnrc_sts.load("fast"), []
    for language in WITH_A_LEXICON:
        rows = translated_benchmark(language)
        scores = model.predict([row[:2] for row in rows], languages=f"{language},en")
        (result,) = cnrc_sts.evaluate(([row[2] for row in rows], scores))["sets"]
        cells.append(f"{result['pearson']:.3f} {interval(result['pearson_interval'])}")
    print_table([f"{len(rows)} pairs", *WITH_A_LEXICON], [["Pearson", *cells]])
