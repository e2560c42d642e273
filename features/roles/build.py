"""Training a role labeller from gold corpora: what `cnrc-sts build roles` calls."""

from collections.abc import Sequence

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.optional import require_extra
from cnrc_sts.base.storage import PathLike, check_output_folder
from cnrc_sts.features.roles.ancora import read_ancora
from cnrc_sts.features.roles.examples import encode_examples, roughen
from cnrc_sts.features.roles.gold import GoldSentence
from cnrc_sts.features.roles.labeller import KIND, RoleLabeller
from cnrc_sts.features.roles.propbank import read_propbank
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.networks.hub import DEFAULT_ENCODER

DEFAULT_EPOCHS = 7


def build_roles(
    output: PathLike,
    *,
    propbank: Sequence[PathLike] = (),
    ancora: Sequence[PathLike] = (),
    encoder: str = DEFAULT_ENCODER,
    epochs: int = DEFAULT_EPOCHS,
    seed: int = 0,
    encoding: str | None = None,
) -> RoleLabeller:
    """Train on English `propbank` files and Spanish `ancora` documents, and save to the folder `output`.

    The labeller serves the languages that it was given. `encoding` is that of the PropBank files.
    """
    if not propbank and not ancora:
        raise InputError(
            f"give a gold corpus: {argument('propbank')} for English, {argument('ancora')} for Spanish, "
            "or both"
        )
    if epochs < 1:
        raise InputError(f"{argument('epochs')} must be at least 1, not {epochs}")
    if not 0 <= seed < 2**32:
        raise InputError(f"{argument('seed')} must be between 0 and {2**32 - 1}, not {seed}")
    check_output_folder(output, KIND)
    require_extra("neural", "training a role labeller")
    sentences = []
    for path in propbank:
        sentences += _with_frames(list(read_propbank(path, encoding)), path, "PropBank")
    for path in ancora:
        sentences += _with_frames(
            [each for _, document in read_ancora(path) for each in document], path, "AnCora"
        )
    examples = encode_examples([roughen(sentence, seed) for sentence in sentences], Encoder(encoder))

    from cnrc_sts.features.roles.training import train_labeller  # Imports torch.

    labeller = train_labeller(examples, encoder, epochs=epochs, seed=seed)
    labeller.save(output, {"sentences": len(sentences), "epochs": epochs, "seed": seed})
    return labeller


def _with_frames(sentences: list[GoldSentence], path: PathLike, corpus: str) -> list[GoldSentence]:
    if not any(frame.fillers for sentence in sentences for frame in sentence.frames):
        raise InputError(f"{path} holds no verb with labelled arguments in the {corpus} format")
    return [sentence for sentence in sentences if sentence.tags]
