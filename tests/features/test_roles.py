"""The shipped role labeller, and the formulas around it."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.features.roles.accuracy import frame_f1
from cnrc_sts.features.roles.frames import ROLES, SHIPPED_ROLES, Filler, Frame
from cnrc_sts.features.roles.inputs import LONGEST_SENTENCE, cue_indices, positions, sentence_spans, word_cues
from cnrc_sts.features.roles.labeller import RoleLabeller
from cnrc_sts.features.roles.spans import TAGS, frame_tags, read_fillers
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.text.cleaning import clean


@pytest.fixture(scope="module")
def labeller():
    return RoleLabeller.load()


@pytest.fixture(scope="module")
def roles(labeller):
    """A text's frames as {verb: {role: words}}."""
    encoder = Encoder(labeller.encoder_name, threads=1)

    def label(text, language):
        tokens, frames = tokenize(text), {}
        for frame in labeller.label(tokens, encoder.encode([text], [tokens])[0].states, language):
            fillers = frames[tokens[frame.predicate].text] = {}
            for role, start, end in frame.fillers:
                words = text[tokens[start].start : tokens[end - 1].end]
                fillers[role] = f"{fillers[role]} + {words}" if role in fillers else words
        return frames

    return label


# None of these verbs is in the templates that the labeller was trained on.
@pytest.mark.parametrize(
    ("language", "text", "verb", "agent", "patient"),
    [
        ("es", "El perro mordió al cartero", "mordió", "El perro", "al cartero"),
        ("es", "El cartero mordió al perro.", "mordió", "El cartero", "al perro"),
        ("es", "El cartero fue mordido por el perro.", "mordido", "por el perro", "El cartero"),
        ("es", "A María la despidió su jefe", "despidió", "su jefe", "A María + la"),
        ("es", "el gobierno ha aprobado la reforma", "aprobado", "el gobierno", "la reforma"),
        ("en", "The dog bit the postman.", "bit", "The dog", "the postman"),
        ("en", "The postman was bitten by the dog", "bitten", "by the dog", "The postman"),
        ("en", "the dog was bitten by the postman", "bitten", "by the postman", "the dog"),
        ("en", "Mary has been fired by her boss.", "fired", "by her boss", "Mary"),
        ("en", "Senate approves budget", "approves", "Senate", "budget"),
        ("en", "A gardener watering the roses", "watering", "A gardener", "the roses"),
    ],
)
def test_who_did_what_in_any_voice_and_order(roles, language, text, verb, agent, patient):
    assert roles(text, language) == {verb: {"agent": agent, "patient": patient}}


@pytest.mark.parametrize(
    ("language", "text", "verb", "patient"),
    [
        ("es", "Construyeron un hospital.", "Construyeron", "un hospital"),
        ("es", "Hemos terminado el informe.", "terminado", "el informe"),
        ("es", "Despidió al jardinero.", "Despidió", "al jardinero"),
        ("es", "Se construyó un hospital.", "construyó", "un hospital"),
        ("es", "El hospital fue construido.", "construido", "El hospital"),
        ("en", "A hospital was built.", "built", "A hospital"),
    ],
)
def test_dropped_subjects_and_short_passives_have_no_agent(roles, language, text, verb, patient):
    assert roles(text, language) == {verb: {"patient": patient}}


def test_arg2_is_a_beneficiary_except_after_a_copula(roles):
    assert roles("Ana gave the keys to her uncle.", "en")["gave"]["beneficiary"] == "to her uncle"
    assert roles("Ana dio las llaves a su tío.", "es")["dio"]["beneficiary"] == "a su tío"
    assert roles("The soup is cold.", "en") == {"is": {"patient": "The soup", "others": "cold"}}
    assert roles("La sopa está fría.", "es") == {"está": {"patient": "La sopa", "others": "fría"}}


def test_a_text_without_a_verb_has_no_frame(roles, labeller):
    assert roles("A red bus in the city centre", "en") == roles("Elecciones en Francia", "es") == {}
    assert labeller.label([], np.zeros((0, 384), np.float32), "en") == []


def test_each_sentence_of_a_text_has_its_own_frames(roles):
    assert roles("Dr. Lee signed the report. The board rejected it.", "en") == {
        "signed": {"agent": "Dr. Lee", "patient": "the report"},
        "rejected": {"agent": "The board", "patient": "it"},
    }


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. J. Smith paid 3.5 dollars in the U.S. today.", "Why?", "nobody knows"],
        ['"Stop!" she said.', '"No."', "He left... and came back."],
        ["¿Vino la Sra. Gil?", "¡Sí!", "Vive en EE. UU. desde 1990."],
    ],
)
def test_sentences_end_at_stops_but_not_at_abbreviations(sentences):
    text = " ".join(sentences)
    tokens = tokenize(text)
    assert [
        text[tokens[start].start : tokens[end - 1].end] for start, end in sentence_spans(tokens)
    ] == sentences


def test_the_longest_text_is_labelled_in_pieces_of_bounded_length():
    spans = list(sentence_spans(tokenize("we ran , " * 2200)))
    assert max(end - start for start, end in spans) <= LONGEST_SENTENCE
    assert [start for start, _ in spans] + [6600] == [0] + [end for _, end in spans]


@given(
    st.lists(
        st.sampled_from(["él", "comió", "ate", "the", ".", '"', "?"]) | st.text(max_size=4), max_size=30
    ),
    st.sampled_from(["es", "en"]),
)
def test_any_text_gets_well_formed_frames(labeller, words, language):
    tokens = tokenize(clean(" ".join(words)))
    states = np.random.default_rng(0).normal(size=(len(tokens), 384)).astype(np.float32)
    for predicate, fillers in labeller.label(tokens, states, language):
        covered = [predicate, *(index for _, start, end in fillers for index in range(start, end))]
        assert len(set(covered)) == len(covered)
        assert set(covered) <= set(range(len(tokens)))
        assert all(role in ROLES[1:] and start < end for role, start, end in fillers)


def test_positions_count_tokens_and_predicates_from_each_predicate():
    distances, crossings = positions(np.array([1, 3]), 5)
    assert (distances - 20).tolist() == [[-1, 0, 1, 2, 3], [-3, -2, -1, 0, 1]]
    assert (crossings - 4).tolist() == [[-1, 0, 1, 2, 2], [-2, -2, -1, 0, 1]]


def test_tags_keep_neighbouring_fillers_of_one_role_apart():
    frame = Frame(2, (Filler("agent", 0, 2), Filler("others", 3, 4), Filler("others", 4, 6)))
    [tags] = frame_tags([frame], 7)
    assert tags.tolist() == [1, 2, 0, 7, 7, 8, 0]
    assert read_fillers(np.eye(TAGS, dtype=np.float32)[tags], 2) == frame.fillers


def test_f1_needs_predicate_role_and_half_the_span():
    gold = [Frame(4, (Filler("agent", 0, 4), Filler("patient", 5, 8), Filler("others", 8, 9)))]
    halves = Filler("agent", 0, 2), Filler("agent", 2, 4)  # Only one can match.
    predicted = [
        Frame(4, (*halves, Filler("patient", 5, 6), Filler("beneficiary", 8, 9))),
        Frame(6, (Filler("others", 8, 9),)),
    ]
    assert frame_f1([(gold, predicted)]) == pytest.approx(
        {"action": 200 / 3, "agent": 200 / 3, "patient": 0, "beneficiary": 0, "others": 0, "fillers": 200 / 8}
    )


def test_numpy_labels_as_the_pytorch_network_does():
    import torch

    from cnrc_sts.features.roles.network import RoleNetwork

    tokens = tokenize("Ana dijo que el perro de Luis mordió ayer al cartero y se fue")
    words = [token.text for token in tokens]
    cues = sorted({cue for word in words for cue in word_cues(word, "es")})
    torch.manual_seed(0)
    network = RoleNetwork(16, len(cues) + 1, 1).eval().requires_grad_(False)
    network.tags.weight *= 30  # Confident enough to give fillers.
    network.is_predicate.bias.zero_()
    weights = {name: array.copy_(array.half()).numpy() for name, array in network.state_dict().items()}
    labeller = RoleLabeller(
        weights, cues, encoder_name="", languages=["es"], role_weights=dict.fromkeys(ROLES, 0.2)
    )
    states = torch.randn(1, len(words), 16)
    frames = labeller.label(tokens, states[0].numpy(), "es")

    predicates = np.array([frame.predicate for frame in frames])
    indices = cue_indices(words, "es", {cue: index for index, cue in enumerate(cues, 1)})
    inputs = indices[None], np.stack([0 * predicates, predicates], axis=1), *positions(predicates, len(words))
    _, is_predicate, tags = network(states, *map(torch.from_numpy, inputs))
    assert np.flatnonzero(is_predicate[0] > 0).tolist() == predicates.tolist()
    assert any(frame.fillers for frame in frames)
    for frame, scores in zip(frames, tags, strict=True):
        assert read_fillers(scores.softmax(dim=1).numpy(), frame.predicate) == frame.fillers


def test_role_weights_are_relative_frequencies(labeller):
    assert tuple(labeller.role_weights) == ROLES
    assert sum(labeller.role_weights.values()) == pytest.approx(1)


def test_labelling_imports_no_heavy_library():
    code = (
        "import sys; from cnrc_sts.features.roles.labeller import RoleLabeller; RoleLabeller.load();"
        "print({'torch', 'spacy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_states_of_another_encoder_are_refused(labeller):
    with pytest.raises(ResourceError, match="needs the states of"):
        labeller.label(tokenize("It rains"), np.zeros((2, 768), np.float32), "en")


def test_a_missing_damaged_or_newer_labeller_is_a_clear_error(tmp_path):
    with pytest.raises(ResourceError, match="not a saved labeller"):
        RoleLabeller.load(tmp_path)
    folder = shutil.copytree(SHIPPED_ROLES, tmp_path / "roles")
    for size in (100_000, 3, 0):
        (folder / "weights.npz").write_bytes((SHIPPED_ROLES / "weights.npz").read_bytes()[:size])
        with pytest.raises(ResourceError, match="damaged"):
            RoleLabeller.load(folder)
    (folder / "labeller.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(ResourceError, match="newer"):
        RoleLabeller.load(folder)
