"""Lowercased BLEU, speed and memory of the shipped translator, without the bias and with it."""

import argparse
import resource
import time

from cnrc_sts.translation.corpus import read_pairs
from cnrc_sts.translation.translators import load_translator
from experiments.common import CORPORA, show
from experiments.translating.bias import bleu, unrelated
from experiments.translating.corpus import news

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the tuning slice instead of newstest2013")
    parser.add_argument("--speed", action="store_true", help="measure only speed and memory")
    arguments = parser.parse_args()

    test = CORPORA / "parallel" / "heldout" / "newstest2013.es-en.tsv.xz"
    spanish, english = map(
        list, zip(*(news(tuning=True) if arguments.tuning else read_pairs(test)), strict=True)
    )
    load_translator().translate(["Compila la búsqueda."])
    wall, processor = time.perf_counter(), time.process_time()
    translator = load_translator()
    unbiased = translator.translate(spanish)
    result = {
        "sentences_a_second": round(len(spanish) / (time.perf_counter() - wall)),
        "sentences_a_cpu_second": round(len(spanish) / (time.process_time() - processor)),
        "peak_megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }
    if not arguments.speed:
        misled = translator.translate(spanish, unrelated(english))
        result |= {
            "unbiased": bleu(unbiased, english),
            **{name: bleu(translator.translate(spanish, english, name), english) for name in ("mt1", "mt2")},
            "toward_unrelated": bleu(misled, english),
            "toward_unrelated_against_them": bleu(misled, unrelated(english)),
            "unbiased_against_unrelated": bleu(unbiased, unrelated(english)),
        }
    show(
        "translator_speed" if arguments.speed else f"translator_bleu{'_tuning' if arguments.tuning else ''}",
        result,
    )
