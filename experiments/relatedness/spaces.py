"""Build the spaces and lexicons that the other relatedness experiments use, and measure each build.

Name some of them (`en es lexicon-ro`) to build only those. Each runs in a process of its own.
"""

import json
import lzma
import os
import resource
import subprocess
import sys
import time
from itertools import islice

from cnrc_sts.relatedness import build_space
from cnrc_sts.translation.lexicon_building import build_lexicon
from experiments.common import CORPORA, WORK, show

FOLDER = WORK / "relatedness"
LEXICONS = {language: FOLDER / f"lexicon-{language}.npz" for language in ("ar", "ro")}
BUILDS = ("en-tenth", "en", "es", "ar", "ro", "en-xml", "lexicon-ar", "lexicon-ro")
SENTENCES_IN_A_DOCUMENT = 5


def read(path):
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as file:
        yield from file


def parallel_files(language):
    return sorted((CORPORA / "parallel").glob(f"*.{language}-en.tsv.xz"))


def corpus(name):
    wikipedia, made = CORPORA / "wikipedia", FOLDER / f"{name}.txt"
    if name == "en-xml":
        return wikipedia / "enwiki-sample.xml.xz"
    if name == "en-tenth":
        made.write_text("".join(islice(read(wikipedia / "en.jsonl.xz"), 0, None, 10)), encoding="utf-8")
    elif name == "ro":  # No Romanian Wikipedia here: runs of sentences from the parallel text stand in.
        lines = [line.split("\t")[0] for path in parallel_files("ro") for line in read(path)]
        starts = range(0, len(lines), SENTENCES_IN_A_DOCUMENT)
        documents = (" ".join(lines[start : start + SENTENCES_IN_A_DOCUMENT]) for start in starts)
        made.write_text("\n".join(documents), encoding="utf-8")
    else:
        return wikipedia / f"{name}.jsonl.xz"
    return made


def build(name):
    if name.startswith("lexicon-"):
        language = name[-2:]
        dictionary = CORPORA / "dictionaries" / f"muse.{language}-en.tsv.xz"
        build_lexicon(parallel_files(language), LEXICONS[language], dictionaries=[dictionary])
        return {}
    source = corpus(name)
    cpu, wall = time.process_time(), time.perf_counter()
    space = build_space(source, FOLDER / name, language=name[:2])
    return space.sizes | {
        "cpu_seconds": round(time.process_time() - cpu),
        "wall_seconds": round(time.perf_counter() - wall),
        "peak_megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
        "saved_megabytes": sum(file.stat().st_size for file in space.path.iterdir()) // 2**20,
    }


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    if sys.argv[1:2] == ["--one"]:
        print(json.dumps(build(sys.argv[2])))
    else:
        one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        for name in sys.argv[1:] or BUILDS:
            output = subprocess.check_output([sys.executable, __file__, "--one", name], env=one_thread)
            show(f"relatedness-build-{name}", {name: json.loads(output)})
