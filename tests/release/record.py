"""Write `released.json` and `saved/`. It was run once, with release 0.1.0 (56ddc92) installed.

A later release adds files of its own: these are never written again. Its pickle is not kept.
"""

import json
import pickle
import re
import tempfile
from pathlib import Path

import numpy as np
import observing
from observing import EXAMPLES, HERE, NEWS_GOLD, SAVED
from sklearn.pipeline import make_pipeline

import cnrc_sts
from cnrc_sts.features.roles import network
from cnrc_sts.features.roles.build import build_roles
from cnrc_sts.relatedness import build_space
from cnrc_sts.translation.lexicon_building import build_lexicon
from cnrc_sts.translation.phrase_based.building import build_translator


def save_resources(scratch):
    corpus = [(EXAMPLES / "spanish.txt", EXAMPLES / "english.txt")] * 3
    build_lexicon(corpus, SAVED / "lexicon.npz")
    build_translator(corpus, SAVED / "translator")
    build_space(EXAMPLES / "relatedness" / "en.jsonl", SAVED / "space", language="en")
    clauses = [(a, v, b) for a in ("Ann", "Dogs", "They") for v in ("saw", "chased") for b in ("Bob", "cats")]
    row = "{}\t{}\t_\t{}\t_\t_\t_\t_\t_\t{}\t{}\n".format
    (scratch / "gold.conllu").write_text(
        "\n".join(
            row(1, a, "NOUN\tNN", "_", "(ARG0*)")
            + row(2, v, "VERB\tVBD", "see.01", "(V*)")
            + row(3, b, "NOUN\tNN", "_", "(ARG1*)")
            for a, v, b in clauses
        )
    )
    network._STATE = network._CUE = network._SENTENCE = network._PAIR = network._FRAME = 16  # To be small.
    build_roles(SAVED / "labeller", propbank=[scratch / "gold.conllu"], epochs=300)
    cnrc_sts.train(EXAMPLES, features="balanced,phrase,xmeant").save(SAVED / "model")
    pipeline = make_pipeline(cnrc_sts.PairFeatures("balanced"), cnrc_sts.OutputLayer(ridge=0.1))
    news = [line.split("\t") for line in observing.NEWS.read_text("utf-8").splitlines()]
    (SAVED / "pipeline.pickle").write_bytes(pickle.dumps(pipeline.fit(news, np.loadtxt(NEWS_GOLD))))
    return pipeline


with tempfile.TemporaryDirectory() as folder:
    SAVED.mkdir()
    pipeline, pairs = save_resources(Path(folder)), observing.example_pairs()
    record = {
        "parameters": {
            f"{module}:{name}": observing.parameters(module, name)
            for module, names in observing.PUBLIC.items()
            for name in names.split()
        },
        "flags": {command: observing.flags_of(command) for command in observing.COMMANDS},
        "json_keys": observing.json_keys(Path(folder)),
        "models": {name: observing.values_of(cnrc_sts.load(name)) for name in observing.MODELS},
        "raised": [result["flags"] for result in cnrc_sts.load().check(pairs)],
        "saved_model": observing.values_of(cnrc_sts.load(SAVED / "model")),
        "pipeline": pipeline.predict(pairs).round(3).tolist(),
        **observing.saved_results(),
    }
text = json.dumps(record, indent=1, ensure_ascii=False)
text = re.sub(r"\[[^\[\]{}]*\]", lambda flat: " ".join(flat[0].split()), text)
(HERE / "released.json").write_text(text + "\n", encoding="utf-8")
