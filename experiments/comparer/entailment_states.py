"""Examples with the entailment network's frozen states: `python -m experiments.comparer.entailment_states`.

They take an hour of a processor, so they are kept in the cache, a part at a time.
"""

import random
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModel

from cnrc_sts.base.storage import atomic_file, fingerprint
from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.networks.entailment import TAPPED_LAYERS
from cnrc_sts.networks.hub import NLI, HubModel, download
from cnrc_sts.networks.word_pieces import WordPieces
from experiments.comparer import marked
from experiments.comparer.corpora import FOLDER, kept_on_disk
from experiments.comparer.curriculum import sources
from experiments.comparer.typing_habits import typed_plainly

# Draws from each source of the comparer's curriculum. A draw gives an example or two.
DRAWS = {
    "people's scores": 2400,
    "captions and headlines": 600,
    "related prose": 400,
    "comparable Wikipedia": 250,
    "minimal pairs": 700,
    "edited everyday": 400,
    "edited prose": 400,
    "reversed roles": 500,
    "swapped in prose": 800,
    "short strings": 250,
    "wrong commands": 150,
    "dictionary": 200,
    "crawled": 80,
    "reordered": 1600,
    "perturbed": 300,
    "news spans": 150,
    "assessed": 250,
    "critical": 150,
    "passives": 450,
    "fronted phrases": 400,
}
# The most errors of Bio-MQM in each language. Each comes with a sound pair.
BIOMEDICAL = {"es": 165, "pt": 85, "it": 150, "de": 350, "ru": 250, "zh": 200}

_LONGEST = 90  # Word pieces of a side.
_BATCH, _PART = 24, 480  # Pairs.


class WithStates(NamedTuple):
    example: Example
    states: tuple[Tensor, Tensor]  # Of each side, with the marks on either side of it.


@cache
def tokenizer() -> WordPieces:
    return WordPieces(download(HubModel(NLI)) / "tokenizer.json")


@cache
def _network() -> Any:
    folder = download(HubModel(NLI))
    return AutoModel.from_pretrained(folder, dtype=torch.float32, num_hidden_layers=max(TAPPED_LAYERS))


@kept_on_disk
def entailment_examples() -> list[Example]:
    """Each is read in one order only, so half are turned round."""
    chance, drawers = random.Random(0), sources()
    drawn = [
        example
        for name, count in DRAWS.items()
        for _ in range(count)
        for example in typed_plainly(drawers[name][1](chance), chance)
    ]
    for language, count in BIOMEDICAL.items():
        matches = marked.matched_by_length(marked.biomedical(False, f"*{language}*"))
        drawn += [example for match in matches[:count] for example in match]
    turned = (Example(b, a, similarity, error, in_b, in_a) for a, b, similarity, error, in_a, in_b in drawn)
    distinct = {each[0][:2]: chance.choice(each) for each in zip(drawn, turned, strict=True)}
    return list(distinct.values())


def is_short(example: Example, longest: int = _LONGEST) -> bool:
    return all(2 < len(tokenizer().encode(text).ids) <= longest for text in example[:2])


def with_states(examples: Sequence[Example]) -> list[WithStates]:
    """The states are those of `Entailment.read`, in batches and only as far as the tapped layers."""
    ids = [tuple(tokenizer().encode(text).ids for text in example[:2]) for example in examples]
    order = sorted(range(len(ids)), key=lambda row: sum(map(len, ids[row])))
    states = {}
    for start in range(0, len(order), _PART):
        rows = order[start : start + _PART]
        states |= zip(rows, _kept_states([ids[row] for row in rows]), strict=True)
    return [WithStates(example, states[row]) for row, example in enumerate(examples)]


def _kept_states(pairs: Sequence[Sequence[list[int]]]) -> list[tuple[Tensor, Tensor]]:
    path = FOLDER / "entailment-states" / f"{fingerprint([TAPPED_LAYERS, pairs])[:16]}.pt"
    if not path.exists():
        batches = (pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH))
        states = [each for batch in batches for each in _states(batch)]
        path.parent.mkdir(exist_ok=True)
        with atomic_file(path) as scratch:
            torch.save(states, scratch)
    return torch.load(path, mmap=True)


def _states(pairs: Sequence[Sequence[list[int]]]) -> list[tuple[Tensor, Tensor]]:
    rows = [torch.tensor(first + second[1:]) for first, second in pairs]
    ids = nn.utils.rnn.pad_sequence(rows, batch_first=True)
    with torch.no_grad():
        layers = _network()(ids, attention_mask=ids != 0, output_hidden_states=True).hidden_states
    tapped = torch.cat([layers[layer] for layer in TAPPED_LAYERS], dim=2).half()
    return [
        (row[: len(first)], row[len(first) - 1 :][: len(second)])
        for row, (first, second) in zip(tapped, pairs, strict=True)
    ]


def training_states() -> list[WithStates]:
    return with_states(list(filter(is_short, (Example(*each) for each in entailment_examples()))))


if __name__ == "__main__":
    print(len(training_states()))
