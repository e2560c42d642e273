"""Where the experiments find their data and leave their results."""

import json
import os
from pathlib import Path
from typing import Any

from cnrc_sts.base.storage import cache_folder

ROOT = Path(__file__).resolve().parents[1]
RESOURCES = ROOT / "cnrc_sts" / "resources"
FIGURES = ROOT / "docs" / "figures"

# Holds `sts/` and `corpora/`, laid out as docs/experiments.md describes.
DATA = Path(os.environ.get("CNRC_STS_DATA", ROOT.parent / "shared" / "data"))
STS = DATA / "sts"
CORPORA = DATA / "corpora"

LABSE = "sentence-transformers/LaBSE"
MPNET = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"

# Costly intermediate files, kept between runs.
WORK = cache_folder() / "experiments"
WORK.mkdir(parents=True, exist_ok=True)


def show(name: str, result: Any) -> None:
    """Print a result as JSON and keep a copy under WORK."""
    text = json.dumps(result, indent=1, ensure_ascii=False)
    (WORK / f"{name}.json").write_text(text + "\n", encoding="utf-8")
    print(text)
