"""The joint encoder's judgements, kept in the cache so that a model can be fitted again in a minute."""

import pickle
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cache

from cnrc_sts.base.storage import checksum
from cnrc_sts.networks.joint import SHIPPED_ADAPTERS, JointEncoder, Judgement
from experiments.common import WORK


@cache
def remember_judgements() -> None:
    """From now on in this process, no pair goes through the shipped adapters twice."""
    path, judge = WORK / f"judgements-{checksum(SHIPPED_ADAPTERS)[:12]}.sqlite", JointEncoder.judge

    def remembered(encoder: JointEncoder, pairs: Sequence[Sequence[str]]) -> list[Judgement]:
        keys = ["\t".join(pair) for pair in pairs]
        with closing(sqlite3.connect(path, timeout=60)) as kept:
            kept.execute("CREATE TABLE IF NOT EXISTS judged (pair TEXT PRIMARY KEY, judgement BLOB)")
            rows = (kept.execute("SELECT * FROM judged WHERE pair = ?", [key]).fetchone() for key in keys)
            known = dict(filter(None, rows))
            new = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}
            judged = dict(zip(new, map(pickle.dumps, judge(encoder, list(new.values()))), strict=True))
            with kept:
                kept.executemany("INSERT OR REPLACE INTO judged VALUES (?, ?)", judged.items())
        return [pickle.loads(judged.get(key) or known[key]) for key in keys]

    JointEncoder.judge = remembered
