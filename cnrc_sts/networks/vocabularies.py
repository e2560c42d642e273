"""A tokeniser for an encoder that comes with only its vocabulary, and no tokenizer.json."""

from pathlib import Path
from typing import Any

from cnrc_sts.networks.settings import read_json

# Fairseq put its own marks before the pieces of SentencePiece, and kept those from the given number on.
_XLM_R = ["<s>", "<pad>", "</s>", "<unk>"], 3
_CAMEMBERT = ["<s>NOTUSED", "<pad>", "</s>NOTUSED", "<unk>", "<unk>NOTUSED"], 1
_MARKS = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]


def built_tokenizer(folder: Path) -> Any:
    """From BERT's vocab.txt, RoBERTa's vocab.json and merges.txt, or a SentencePiece model."""
    settings = read_json(folder / "tokenizer_config.json")
    if (folder / "vocab.txt").is_file():
        tokenizer = _word_pieces(folder, settings)
    elif (folder / "merges.txt").is_file():
        tokenizer = _with_marks(_byte_pairs(folder, settings))
    elif (folder / "sentencepiece.bpe.model").is_file():
        tokenizer = _with_marks(_sentence_pieces(folder, settings))
    else:
        raise ValueError("it has no tokenizer.json, vocab.txt, merges.txt or sentencepiece.bpe.model")
    added = read_json(folder / "added_tokens.json")
    tokenizer.add_tokens(sorted(added, key=added.get))
    return tokenizer


def _word_pieces(folder: Path, settings: dict[str, Any]) -> Any:
    from tokenizers import BertWordPieceTokenizer

    return BertWordPieceTokenizer(
        str(folder / "vocab.txt"),
        lowercase=settings.get("do_lower_case", True),
        strip_accents=settings.get("strip_accents"),
        handle_chinese_chars=settings.get("tokenize_chinese_chars", True),
    )


def _byte_pairs(folder: Path, settings: dict[str, Any]) -> Any:
    from tokenizers import ByteLevelBPETokenizer

    files = str(folder / "vocab.json"), str(folder / "merges.txt")
    return ByteLevelBPETokenizer(*files, add_prefix_space=settings.get("add_prefix_space", False))


def _sentence_pieces(folder: Path, settings: dict[str, Any]) -> Any:
    from sentencepiece.sentencepiece_model_pb2 import ModelProto
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

    model = ModelProto.FromString((folder / "sentencepiece.bpe.model").read_bytes())
    kind = settings.get("tokenizer_class") or read_json(folder / "config.json")["model_type"]
    marks, first = _CAMEMBERT if kind.lower().startswith("camembert") else _XLM_R
    pieces = [(each.piece, each.score) for each in model.pieces[first:]]
    tokenizer = Tokenizer(models.Unigram([*((mark, 0.0) for mark in marks), *pieces, ("<mask>", 0.0)], 3))
    if characters := model.normalizer_spec.precompiled_charsmap:
        tokenizer.normalizer = normalizers.Precompiled(characters)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
    )
    return tokenizer


def _with_marks(tokenizer: Any) -> Any:
    """Make it open and close a text as RoBERTa does."""
    from tokenizers import processors

    tokenizer.add_special_tokens(_MARKS)
    closing, opening = ((mark, tokenizer.token_to_id(mark)) for mark in ("</s>", "<s>"))
    tokenizer.post_processor = processors.RobertaProcessing(closing, opening, add_prefix_space=False)
    return tokenizer
