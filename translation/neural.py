"""A sequence-to-sequence model from transformers as a translator, with the bias on its n-best list."""

import re
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from cnrc_sts.base.errors import InputError, ResourceError, argument
from cnrc_sts.base.optional import require_extra
from cnrc_sts.languages.codes import ENGLISH, Language, name_of
from cnrc_sts.languages.identification import is_clearly
from cnrc_sts.languages.tokens import is_word
from cnrc_sts.networks.hub import HubModel, download, identify, quiet_transformers
from cnrc_sts.text.cleaning import clean
from cnrc_sts.translation.bias import count_matches, match_weights, pair_up
from cnrc_sts.translation.sentences import split_segments

N_BEST = 8
BIAS_STRENGTH = 1.0  # In nats of the model's own log probability.


class NeuralTranslator:
    def __init__(
        self, model: HubModel, language: Language, *, device: str = "cpu", threads: int | None = None
    ) -> None:
        require_extra("neural", f"{model.name} is taken for a neural translator, which")
        import torch

        if device == "cuda" and not torch.cuda.is_available():
            raise InputError(
                f"{argument('device', 'cuda')}: no CUDA device was found; use {argument('device', 'cpu')}"
            )
        name, folder, self._language = model.name, download(model), language
        with quiet_transformers() as transformers, warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*sacremoses")  # Its job is done by `clean`.
            try:
                self._model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder).to(device).eval()
                self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
            except Exception as error:  # Each kind of model fails in its own way.
                cause = str(error).strip().partition("\n")[0]
                raise ResourceError(f"{name} is not a usable sequence-to-sequence model: {cause}") from error
        self.identity = identify(folder)
        self._threads = threads
        is_told_its_task = "t5" in self._model.config.model_type
        self._prompt = f"translate {name_of(language)} to English: " if is_told_its_task else ""
        self._window: int = getattr(self._model.config, "max_position_embeddings", 512)
        self._settings: dict[str, Any] = {}
        vocabulary = self._tokenizer.get_vocab()
        if english := _language_token(vocabulary, ENGLISH):
            if not (own := _language_token(vocabulary, language)):
                raise ResourceError(f"{name} does not read {name_of(language)}")
            self._tokenizer.src_lang = own.strip("_")
            self._settings["forced_bos_token_id"] = vocabulary[english]

    def translate(
        self, sentences: Sequence[str], toward: Sequence[str] | None = None, bias: str = "mt1"
    ) -> list[str]:
        import torch

        weights, pairs = match_weights(bias, BIAS_STRENGTH), pair_up(sentences, toward)
        threads = torch.get_num_threads()
        torch.set_num_threads(self._threads or threads)
        try:
            with quiet_transformers():
                return [self._translate_line(clean(line), english, weights) for line, english in pairs]
        finally:
            torch.set_num_threads(threads)

    def _translate_line(self, line: str, toward: str, weights: list[float]) -> str:
        if not any(map(str.isalpha, line)) or is_clearly(line.lower(), ENGLISH, self._language):
            return line
        parts = []
        for segment in split_segments(line.capitalize() if line.isupper() and " " in line else line):
            has_words = any(is_word(word.text) for word in segment.words)
            parts.append(rerank(self.n_best(segment.text), toward, weights) if has_words else segment.text)
        return clean(" ".join(parts))

    def n_best(self, sentence: str) -> list[tuple[str, float]]:
        """Translations and their scores, best first. Batches are not used: padding changes the last bits."""
        inputs = self._tokenizer(self._prompt + sentence, return_tensors="pt").to(self._model.device)
        length = inputs["input_ids"].shape[1]
        if length > self._window:
            return [(sentence, 0.0)]  # At most 60 tokens in so many pieces is no language.
        output = self._model.generate(
            input_ids=inputs["input_ids"],
            attention_mask=inputs["attention_mask"],
            do_sample=False,
            num_beams=N_BEST,
            num_return_sequences=N_BEST,
            length_penalty=1.0,
            max_length=min(2 * length + 10, self._window),
            output_scores=True,
            return_dict_in_generate=True,
            **self._settings,
        )
        texts = self._tokenizer.batch_decode(output.sequences, skip_special_tokens=True)
        # The scores are means over pieces. One length for all makes them totals and keeps their order.
        return list(zip(texts, (output.sequences_scores * length).tolist(), strict=True))


def _language_token(vocabulary: Iterable[str], language: Language) -> str | None:
    """How a multilingual model names a language: fra_Latn (NLLB), fr_XX (mBART) or __fr__ (M2M100)."""
    from babel.core import get_global

    longer = "|".join(code for code, alias in get_global("language_aliases").items() if alias == language)
    pattern = re.compile(rf"(?:{longer or language})_[A-Z][a-z]{{3}}|{language}_[A-Z]{{2}}|__{language}__")
    return min(filter(pattern.fullmatch, vocabulary), default=None)


def rerank(n_best: Sequence[tuple[str, float]], toward: str, weights: Sequence[float]) -> str:
    """The translation with the highest score + sum over n of weight_n * (n-grams shared with `toward`)."""

    def biased(candidate: tuple[str, float]) -> float:
        matches = count_matches(candidate[0], toward)
        return candidate[1] + sum(weight * count for weight, count in zip(weights, matches, strict=True))

    return max(n_best, key=biased)[0]
