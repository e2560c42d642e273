"""Fitting the role labeller's network to encoded gold sentences."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from cnrc_sts.base.progress import track
from cnrc_sts.features.roles.examples import Example
from cnrc_sts.features.roles.frames import ROLES
from cnrc_sts.features.roles.gold import GoldSentence
from cnrc_sts.features.roles.inputs import Indices, cue_indices, positions, word_cues
from cnrc_sts.features.roles.labeller import RoleLabeller
from cnrc_sts.features.roles.network import RoleNetwork
from cnrc_sts.features.roles.spans import frame_tags
from cnrc_sts.languages.tokens import tokenize

_BATCH_TOKENS = 800
_LEARNING_RATE, _WEIGHT_DECAY = 5e-3, 0.05
_LEAST_COUNT = 3  # Rarer cues stay unknown, which teaches the network what to do with new words.
_WORD_DROPOUT = 0.15
_PART_OF_SPEECH_WEIGHT = 0.5
_IGNORED = -100  # The target that `cross_entropy` skips.


class _Arrays(NamedTuple):
    states: NDArray[np.float16]
    cues: Indices
    parts_of_speech: Indices
    predicates: Indices
    distances: Indices
    crossings: Indices
    tags: Indices


def train_labeller(examples: Sequence[Example], encoder_name: str, *, epochs: int, seed: int) -> RoleLabeller:
    """Minimise the summed cross-entropy of predicates, filler tags and, as a side task, parts of speech."""
    counts = Counter(
        cue
        for gold, _ in examples
        for token in tokenize(gold.text)
        for cue in word_cues(token.text, gold.language)
    )
    cues = sorted(cue for cue, count in counts.items() if count >= _LEAST_COUNT)
    vocabulary = {cue: index for index, cue in enumerate(cues, 1)}
    tags = {tag: n for n, tag in enumerate(sorted({tag for gold, _ in examples for tag in gold.tags}))}
    arrays = [_arrays(example, vocabulary, tags) for example in examples]
    chance = random.Random(seed)
    batches = [batch for _ in range(epochs) for batch in _epoch(arrays, chance)]
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = RoleNetwork(examples[0].states.shape[1], len(cues) + 1, len(tags))
        _optimise(network, batches)
    weights = network.state_dict()
    return RoleLabeller(
        {name: array.numpy() for name, array in weights.items() if not name.startswith("part_of_speech")},
        cues,
        encoder_name=encoder_name,
        languages=sorted({gold.language for gold, _ in examples}),
        role_weights=role_frequencies([gold for gold, _ in examples]),
    )


def role_frequencies(sentences: Sequence[GoldSentence]) -> dict[str, float]:
    """Each role's share of all predicates and fillers."""
    frames = [frame for gold in sentences for frame in gold.frames]
    counts = Counter(filler.role for frame in frames for filler in frame.fillers)
    counts["action"] = len(frames)
    return {role: counts[role] / counts.total() for role in ROLES}


def _arrays(example: Example, vocabulary: Mapping[str, int], tags: Mapping[str, int]) -> _Arrays:
    gold = example.gold
    predicates = np.array([frame.predicate for frame in gold.frames], np.int64)
    return _Arrays(
        example.states,
        cue_indices([token.text for token in tokenize(gold.text)], gold.language, vocabulary),
        np.array([tags[tag] if tag else _IGNORED for tag in gold.tags]),
        predicates,
        *positions(predicates, len(gold.tags)),
        frame_tags(gold.frames, len(gold.tags)),
    )


def _epoch(arrays: Sequence[_Arrays], chance: random.Random) -> Iterator[list[_Arrays]]:
    """Batches in random order, each of one sentence length, so that nothing is padded."""
    by_length = defaultdict(list)
    for each in chance.sample(arrays, len(arrays)):
        by_length[len(each.cues)].append(each)
    batches = []
    for length, group in by_length.items():
        count = min(len(group), -(-len(group) * length // _BATCH_TOKENS))
        batches += [group[start::count] for start in range(count)]
    yield from chance.sample(batches, len(batches))


def _optimise(network: RoleNetwork, batches: Sequence[list[_Arrays]]) -> None:
    optimiser = torch.optim.AdamW(
        network.parameters(), _LEARNING_RATE, betas=(0.9, 0.98), weight_decay=_WEIGHT_DECAY, fused=True
    )
    warm_up = 1 + len(batches) // 30
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, 1.0, 1.5 * (1 - step / len(batches)))
    )
    for batch in track(batches, "Training", unit="batch"):
        optimiser.zero_grad()
        _loss(network, batch).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()


def _loss(network: RoleNetwork, batch: list[_Arrays]) -> torch.Tensor:
    def stacked(field: str) -> torch.Tensor:
        return torch.from_numpy(np.stack([getattr(each, field) for each in batch]))

    def joined(field: str) -> torch.Tensor:
        return torch.from_numpy(np.concatenate([getattr(each, field) for each in batch]))

    cues = stacked("cues")
    cues[..., 0] *= torch.rand(cues.shape[:2]) > _WORD_DROPOUT
    owners = torch.tensor([n for n, each in enumerate(batch) for _ in each.predicates], dtype=torch.int64)
    is_predicate = torch.zeros(cues.shape[:2])
    is_predicate[owners, joined("predicates")] = 1
    parts_of_speech, predicates, tags = network(
        stacked("states").float(),
        cues,
        torch.stack([owners, joined("predicates")], dim=1),
        joined("distances"),
        joined("crossings"),
    )
    side_task = cross_entropy(parts_of_speech.flatten(0, 1), joined("parts_of_speech"), reduction="sum")
    return (
        binary_cross_entropy_with_logits(predicates, is_predicate, reduction="sum")
        + cross_entropy(tags.flatten(0, 1), joined("tags").flatten(), reduction="sum")
        + _PART_OF_SPEECH_WEIGHT * side_task
    ) / _BATCH_TOKENS
