"""How well predicted frames agree with gold frames."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cnrc_sts.features.roles.frames import ROLES, Filler, Frame


def overlap_by_half(first: Filler, second: Filler) -> bool:
    """True if the tokens that the spans share are at least half of those that they cover together."""
    shared = min(first.end, second.end) - max(first.start, second.start)
    return 2 * shared >= max(first.end, second.end) - min(first.start, second.start)


def frame_f1(pairs: Iterable[tuple[Sequence[Frame], Sequence[Frame]]]) -> dict[str, float]:
    """F1 = 200 * right / (gold + predicted) for each role, over (gold, predicted) frames of sentences.

    A predicate ("action") is right on the same token. A filler is right when predicate and role agree
    and the spans overlap by half, each gold filler counting once. "fillers" pools the four other roles.
    """
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for gold, predicted in pairs:
        for frame in (*gold, *predicted):
            total.update(["action", *(filler.role for filler in frame.fillers)])
        unmatched = {frame.predicate: list(frame.fillers) for frame in gold}
        for frame in predicted:
            right["action"] += frame.predicate in unmatched
            candidates = unmatched.get(frame.predicate, [])
            for filler in frame.fillers:
                for candidate in candidates:
                    if candidate.role == filler.role and overlap_by_half(candidate, filler):
                        right[filler.role] += 1
                        candidates.remove(candidate)
                        break
    for counts in (right, total):
        counts["fillers"] = counts.total() - counts["action"]
    return {name: 200 * right[name] / total[name] for name in (*ROLES, "fillers") if total[name]}
