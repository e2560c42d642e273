"""Write `released-0.2.json` and `saved-0.2/`. It was run once, with release 0.2.0 (9ec0cfd) installed."""

import json
import re
import shutil
import tempfile
from pathlib import Path

import observing
from observing import EXAMPLES, HERE

import cnrc_sts
from cnrc_sts.features.comparer import exporting

SAVED = HERE / "saved-0.2"
PRESETS = (*observing.MODELS, "balanced@1", "best@1", "qa@1")
PUBLIC = "align align_files build_comparer check_files feature Model.embed " + observing.PUBLIC["cnrc_sts"]


def save_models():
    for preset in PRESETS:
        cnrc_sts.train(EXAMPLES, preset=preset).save(SAVED / f"trained-{preset.replace('@', '-')}")
    for layer in ("svr", "boosting"):
        cnrc_sts.train(EXAMPLES, layer=layer).save(SAVED / f"layer-{layer}")
    for name in ("balanced@1", "best@1", "qa@1"):
        cnrc_sts.load(name).save(SAVED / f"shipped-{name.replace('@', '-')}")


def save_comparer(scratch):
    """To be small, it keeps the changes of one matrix and of every vector."""
    save_tuned = exporting.save_tuned

    def save_fewer(path, content, changes, head, **options):
        kept = {n: c for n, c in changes.items() if c.ndim == 1 or "11.attention.output" in n}
        save_tuned(path, content, kept, head, **options)

    exporting.save_tuned = save_fewer
    cnrc_sts.build_comparer(scratch / "comparer", scores=EXAMPLES, epochs=1)
    shutil.move(scratch / "comparer", SAVED / "comparer")


SAVED.mkdir()
save_models()
with tempfile.TemporaryDirectory() as folder:
    save_comparer(Path(folder))
printed = observing.run("check", "examples/locale/es.po", "--json")[1]
(SAVED / "accepted.json").write_text(printed, encoding="utf-8")
pairs = observing.example_pairs()[::3]
record = {
    "parameters": {f"cnrc_sts:{name}": observing.parameters("cnrc_sts", name) for name in PUBLIC.split()},
    "flags": {
        each: observing.flags_of(each) for each in [*observing.COMMANDS, "check", "align", "build comparer"]
    },
    "results": {},
}
for path in sorted(SAVED.glob("*/model.json")):
    results = cnrc_sts.load(path.parent).check(pairs)
    record["results"][path.parent.name] = {
        "scores": [round(each["score"], 3) for each in results],
        "risks": [round(each["risk"], 3) for each in results if "risk" in each],
        "flags": [",".join(each["flags"]) for each in results],
    }
text = json.dumps(record, indent=1, ensure_ascii=False)
text = re.sub(r"\[[^\[\]{}]*\]", lambda flat: " ".join(flat[0].split()), text)
(HERE / "released-0.2.json").write_text(text + "\n", encoding="utf-8")
