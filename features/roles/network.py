"""The role labeller's network, for training. `labeller.py` runs its weights without PyTorch."""

import torch
from torch import Tensor, nn

from cnrc_sts.features.roles.inputs import CROSSINGS, DISTANCES
from cnrc_sts.features.roles.labeller import WINDOW
from cnrc_sts.features.roles.spans import TAGS

_STATE, _CUE, _SENTENCE, _PAIR, _FRAME = 112, 64, 96, 80, 48  # Widths.
_DROPOUT = 0.15


class RoleNetwork(nn.Module):
    """A convolution and a BiLSTM read the sentence once; a narrow BiLSTM rereads it for each predicate."""

    def __init__(self, state_size: int, cue_count: int, part_of_speech_count: int) -> None:
        super().__init__()
        word = _STATE + _CUE
        context = word + 2 * _SENTENCE
        self.states = nn.Linear(state_size, _STATE)
        self.cues = nn.Embedding(cue_count, _CUE)
        self.window = nn.Linear(WINDOW * word, word)
        self.sentence = nn.LSTM(word, _SENTENCE, batch_first=True, bidirectional=True)
        self.part_of_speech = nn.Linear(word, part_of_speech_count)
        self.is_predicate = nn.Linear(context, 1)
        self.as_token = nn.Linear(context, _PAIR)
        self.as_predicate = nn.Linear(context, _PAIR)
        self.distances = nn.Embedding(DISTANCES, _PAIR)
        self.crossings = nn.Embedding(CROSSINGS, _PAIR)
        self.frame = nn.LSTM(_PAIR, _FRAME, batch_first=True, bidirectional=True)
        self.tags = nn.Linear(_PAIR + 2 * _FRAME, TAGS)
        for embedding in (self.cues, self.distances, self.crossings):
            nn.init.normal_(embedding.weight, std=0.1)

    def forward(
        self, states: Tensor, cues: Tensor, predicates: Tensor, distances: Tensor, crossings: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Scores for parts of speech, predicates and filler tags. `predicates` has (sentence, token) rows."""
        projected = self.states(nn.functional.layer_norm(states, states.shape[-1:]))
        if self.training:  # Whole states go missing, so that syntax is learned and not only plausibility.
            projected = projected * (torch.rand(*states.shape[:2], 1) > 0.1)
        words = self._drop(torch.cat([projected, self.cues(cues).sum(dim=2)], dim=2))
        padded = nn.functional.pad(words, (0, 0, WINDOW // 2, WINDOW // 2))
        windows = torch.cat([padded[:, start : start + words.shape[1]] for start in range(WINDOW)], dim=2)
        words = words + torch.relu(self.window(windows))
        context = torch.cat([words, self._drop(self.sentence(words)[0])], dim=2)
        tags = torch.zeros(0, states.shape[1], TAGS)
        if len(predicates):
            sentence, token = predicates.T
            pairs = self.as_token(context).index_select(0, sentence)
            pairs = pairs + self.as_predicate(context[sentence, token])[:, None]
            pairs = torch.relu(pairs + self.distances(distances) + self.crossings(crossings))
            tags = self.tags(torch.cat([pairs, self.frame(pairs)[0]], dim=2))
        return self.part_of_speech(words), self.is_predicate(context)[..., 0], tags

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout with one mask for a whole sentence, which suits an LSTM and needs few random numbers."""
        if not self.training:
            return values
        return values * ((torch.rand(len(values), 1, values.shape[2]) > _DROPOUT) / (1 - _DROPOUT))
