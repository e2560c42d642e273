"""What a user's program can see of the product. `record.py` keeps it, and the tests compare with that."""

import contextlib
import csv
import importlib
import inspect
import io
import json
import re
import typing
from pathlib import Path

import cnrc_sts
from cnrc_sts.cli import main

HERE = Path(__file__).parent
SAVED = HERE / "saved"
EXAMPLES = HERE.parents[1] / "examples"
NEWS, NEWS_GOLD = EXAMPLES / "STS.input.news.txt", EXAMPLES / "STS.gs.news.txt"

MODELS = ("balanced", "fast", "best", "qa", "emap", "mt1", "mt2")

PUBLIC = {
    "cnrc_sts": "Dataset InputError Model OutputLayer PairFeatures ResourceError StsError StsWarning ablate "
    "compare evaluate features_file fetch filter_file load predict_file suggest_threshold train Model.score "
    "Model.predict Model.check Model.features Model.explain Model.save Dataset.only OutputLayer.fit "
    "OutputLayer.predict PairFeatures.fit PairFeatures.transform PairFeatures.get_feature_names_out",
    "cnrc_sts.cli": "main",
    "cnrc_sts.features.registry": "feature",
    "cnrc_sts.features.analysis": "once Pair",
    "cnrc_sts.relatedness": "Space build_space evaluate_relatedness score_relatedness Space.load "
    "Space.relatedness",
    "cnrc_sts.translation.translators": "load_translator Translator Translator.translate",
    "cnrc_sts.translation.lexicon": "Lexicon Lexicon.load Lexicon.to_english Lexicon.from_english "
    "Lexicon.foreign_words Lexicon.english_words",
    "cnrc_sts.translation.files": "translate_file",
    "cnrc_sts.translation.lexicon_building": "build_lexicon",
    "cnrc_sts.translation.phrase_based.building": "build_translator",
}
CONSTRUCTED_BY_USERS = ("Dataset", "OutputLayer", "PairFeatures")

COMMANDS = [
    "score",
    "predict",
    "filter",
    "threshold",
    "explain",
    "features",
    "train",
    "ablate",
    "evaluate",
    "compare",
    "translate",
    "data list",
    "data fetch",
    "build lexicon",
    "build translator",
    "build roles",
    "relatedness build",
    "relatedness score",
    "relatedness evaluate",
]


def released(name):
    """The model of release 0.1.0. One that has been replaced was saved to a folder, as the changelog says."""
    saved = HERE / "saved-0.2" / f"shipped-{name}-1"
    return cnrc_sts.load(saved if saved.exists() else name)


def run(*arguments):
    output = io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
    return code, output.getvalue()


def parameters(module, name):
    """The positional parameters in order, every keyword, the required ones, and the plain defaults."""
    thing = importlib.import_module(module)
    for part in name.split("."):
        thing = getattr(thing, part)
    listed = []
    if not inspect.isclass(thing) or name in CONSTRUCTED_BY_USERS:
        listed = list(inspect.signature(thing).parameters.values())
    named = [each for each in listed if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)]
    options = [typing.get_args(each.annotation)[0] for each in listed if each.kind is each.VAR_KEYWORD]
    return {
        "positional": [each.name for each in named if each.kind is not each.KEYWORD_ONLY],
        "keywords": [each.name for each in named] + [key for each in options for key in each.__annotations__],
        "required": [each.name for each in named if each.default is each.empty],
        "defaults": {each.name: repr(each.default) for each in named if each.default is not each.empty},
    }


def flags_of(command):
    return sorted(
        set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", run(*command.split(), "--help")[1].split("\n\n")[0]))
    )


def key_paths(value, path=""):
    if isinstance(value, dict):
        return {
            found
            for key, each in value.items()
            for found in {f"{path}/{key}", *key_paths(each, f"{path}/{key}")}
        }
    return {found for each in value for found in key_paths(each, path)} if isinstance(value, list) else set()


def json_keys(folder):
    scores, review = folder / "scores.txt", EXAMPLES / "review.csv"
    run("predict", NEWS, "-o", scores)
    words = EXAMPLES / "relatedness" / "pairs.tsv"
    commands = {
        "explain": ["explain", "Ana compró dos libros.", "Ana bought three books."],
        "train": ["train", EXAMPLES, "-o", folder / "model", "--features", "cosine,mismatch"],
        "ablate": ["ablate", EXAMPLES, "--features", "cosine,mismatch"],
        "evaluate": ["evaluate", NEWS_GOLD, scores],
        "compare": ["compare", NEWS_GOLD, scores, NEWS_GOLD],
        "threshold": ["threshold", review],
        "relatedness": ["relatedness", "evaluate", words, "--space", SAVED / "space", "--method", "esa"],
    }
    results = {name: json.loads(run(*command, "--json")[1]) for name, command in commands.items()}
    results["predict"] = list(map(json.loads, run("predict", review, "--format", "jsonl")[1].splitlines()))
    results["check"] = cnrc_sts.load().check([("Hola.", "Hello.")])
    results["predict"] = [row | {"words": {}} for row in results["predict"] if "words" in row]
    return {name: sorted(key_paths(result)) for name, result in results.items()}


def example_pairs():
    lines = [
        line for path in sorted(EXAMPLES.glob("STS.input.*")) for line in path.read_text("utf-8").splitlines()
    ]
    with (EXAMPLES / "review.csv").open(encoding="utf-8-sig", newline="") as file:
        reviewed = [(row["spanish"], row["english"]) for row in csv.DictReader(file)]
    return [tuple(line.split("\t")[:2]) for line in lines] + reviewed


def values_of(model):
    pairs = example_pairs()
    columns = model.features(pairs).round(3).T.tolist()
    return {
        "scores": model.predict(pairs).round(3).tolist(),
        "features": dict(zip(model.feature_names, columns, strict=True)),
    }


def saved_results():
    """What each saved resource gives."""
    from cnrc_sts.relatedness import Space
    from cnrc_sts.translation.lexicon import Lexicon
    from cnrc_sts.translation.translators import load_translator

    lexicon, space = Lexicon.load(SAVED / "lexicon.npz"), Space.load(SAVED / "space")
    spanish = (EXAMPLES / "spanish.txt").read_text("utf-8").splitlines()
    return {
        "lexicon": {
            "to_english": {word: dict(lexicon.to_english(word)) for word in lexicon.foreign_words()},
            "from_english": {word: dict(lexicon.from_english(word)) for word in lexicon.english_words()},
        },
        "translator": load_translator(SAVED / "translator").translate(spanish),
        "space": [
            space.relatedness(*words, method)
            for method in ("esa", "lsa", "ssa")
            for words in (("dog", "tiger"), ("dog", "loan"), ("bank", "loan"))
        ],
    }
