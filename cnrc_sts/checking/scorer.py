"""The results of many pairs: each distinct one is worked out once, and only if the cache lacks it."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cache
from itertools import chain
from typing import NamedTuple

from cnrc_sts.base.batching import batches
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import fingerprint
from cnrc_sts.checking.cache import ResultCache, can_be_cached, model_checksum
from cnrc_sts.features.flags.rules import FLAGS, RULES, uses_encoder
from cnrc_sts.formats.rows import WithCells
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.runs.workers import run_tasks
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.processes import Task
from cnrc_sts.scoring.result import Result
from cnrc_sts.text.message import facts_of

_KEY_BYTES = 16
_WORTH_A_POOL = 2000  # Pairs. A few changes in each of many languages make many batches, but little work.


class Query(NamedTuple):
    """A pair, and the languages that it is expected to be in."""

    texts: tuple[str, str]
    expectation: Expectation


class Scorer:
    """A model behind the cache of results."""

    def __init__(self, model: Model, jobs: int | None, uses_cache: bool) -> None:
        self.model, self._jobs = model, jobs
        self._cache = ResultCache() if uses_cache and can_be_cached(model) else None
        self._checksums: dict[bool, str] = {}

    def results(self, queries: Sequence[Query], flags: Sequence[str]) -> list[Result]:
        """Each query's result, with its findings among `flags`.

        It has a score if one of those uses the encoder on its languages.
        """
        risk_model = self.model.risk_model
        is_weighed = bool(risk_model and risk_model.raises(flags))
        needs_encoder = cache(lambda expectation: is_weighed or uses_encoder(flags, expectation.languages))
        kinds = [needs_encoder(query.expectation) for query in queries]
        results = {
            kind: iter(
                self._results([q for q, own in zip(queries, kinds, strict=True) if own == kind], flags, kind)
            )
            for kind in sorted(set(kinds))
        }
        return [next(results[kind]) for kind in kinds]

    def _results(self, queries: Sequence[Query], flags: Sequence[str], with_scores: bool) -> list[Result]:
        # Beside the encoder the other rules cost little, and then one stored result serves any flags.
        asked = FLAGS if with_scores else tuple(flags)
        keys = self._keys(queries, asked)
        distinct = dict(zip(keys, queries, strict=True))
        results = self._cache.get(distinct) if self._cache and distinct else {}
        results |= self._with_notes(results, distinct)
        new = {key: query for key, query in distinct.items() if key not in results}
        results |= self._worked_out(new, asked, with_scores, self._cache)
        return [_among(results[key], flags) for key in keys]

    def _keys(self, queries: Sequence[Query], flags: Sequence[str]) -> list[bytes]:
        with_networks = any(RULES[flag].uses_encoder for flag in flags)  # A stray row may need one.
        if self._cache and queries and with_networks not in self._checksums:
            self._checksums[with_networks] = model_checksum(self.model, with_networks)
            if with_networks:  # A stored result draws the same warning as a new one.
                resources = self.model.resources
                resources.verify(kind for kind in resources.recorded if _is_replaced(self.model, kind))
        shared = fingerprint([self._checksums.get(with_networks), flags])

        def key(number: int, query: Query) -> bytes:
            rest_of_row = number if isinstance(query.texts, WithCells) else None
            parts = [shared, query, list(map(facts_of, query.texts)), rest_of_row]
            return bytes.fromhex(fingerprint(parts))[:_KEY_BYTES]

        return [key(number, query) for number, query in enumerate(queries)]

    def _with_notes(
        self, stored: Mapping[bytes, Result], queries: Mapping[bytes, Query]
    ) -> dict[bytes, Result]:
        """The stored results that had notes, which the rules of form write again."""
        noted = {key: {each.flag for each in result.findings if each.note} for key, result in stored.items()}
        flags = tuple(set().union(*noted.values()))
        again = self._worked_out({key: queries[key] for key in noted if noted[key]}, flags, False, None)
        restored = {}
        for key, result in again.items():
            fresh = (finding for finding in result.findings if finding.flag in noted[key])
            findings = [next(fresh) if each.flag in noted[key] else each for each in stored[key].findings]
            restored[key] = stored[key]._replace(findings=findings)
        return restored

    def _worked_out(
        self,
        queries: Mapping[bytes, Query],
        flags: tuple[str, ...],
        with_scores: bool,
        store: ResultCache | None,
    ) -> dict[bytes, Result]:
        """Each batch is stored as it ends, so that a run that is cut short loses little."""
        if not queries:
            return {}
        alike: dict[Expectation, list[bytes]] = defaultdict(list)
        for key, query in queries.items():
            alike[query.expectation].append(key)
        groups = list(
            chain.from_iterable(batches(own, lambda key: queries[key].texts) for own in alike.values())
        )
        tasks = (
            Task([queries[key].texts for key in keys], queries[keys[0]].expectation, None, flags, with_scores)
            for keys in groups
        )
        results: dict[bytes, Result] = {}
        with closing(run_tasks(self.model, tasks, self._jobs, None, len(queries) < _WORTH_A_POOL)) as replies:
            for keys, reply in zip(track(groups, "Checking", unit="batch"), replies, strict=True):
                batch = dict(zip(keys, reply, strict=True))
                if store:
                    store.put(batch)
                results |= batch
        return results


def _is_replaced(model: Model, kind: str) -> bool:
    """Whether a resource is the user's own, and so may differ from the one that the model was fitted with."""
    name = model.resources.names[kind]
    return os.path.isabs(name) or name != model.resources.recorded[kind]["name"]


def _among(result: Result, flags: Sequence[str]) -> Result:
    wanted = [finding for finding in result.findings if finding.flag in flags]
    return result if len(wanted) == len(result.findings) else result._replace(findings=wanted)
