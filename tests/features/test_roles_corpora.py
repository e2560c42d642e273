"""The gold readers and `build roles`."""

import gzip
import tarfile

import pytest

from cnrc_sts.base.errors import InputError
from cnrc_sts.features.roles.ancora import read_ancora
from cnrc_sts.features.roles.build import build_roles
from cnrc_sts.features.roles.examples import roughen
from cnrc_sts.features.roles.labeller import RoleLabeller
from cnrc_sts.features.roles.propbank import read_propbank
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.networks.encoder import Encoder

# Word, universal tag, Penn tag, roleset and bracket columns.
SENTENCES = """
Ann PROPN NNP _ * (ARG0*)
did AUX VBD do.01 (V*) *
n't PART RB _ * (ARGM-NEG*)
give VERB VB give.01 * (V*)
Bob PROPN NNP _ * (ARG2*)
e-mail NOUN NN _ * (ARG1*)
. PUNCT . _ * *

Dogs NOUN NNS _ (ARG0*) (ARG1* *
that PRON WDT _ (R-ARG0*) * *
bark VERB VBP bark.01 (V*) *) *
are AUX VBP be.01 * (V*) *
a DET DT _ * (ARG2* *
worry NOUN NN worry.01 * *) (V*)
"""

ANCORA = """<?xml version="1.0" encoding="UTF-8"?><article lng="es">
<sentence>
 <sn arg="arg0" tem="agt" elliptic="yes"/>
 <grup.verb><v wd="Ha" pos="vaip3s0"/><v wd="dado" pos="vmp00sm" lss="A32"/></grup.verb>
 <sn arg="arg1" tem="pat"><n wd="pan" pos="ncms000"/></sn>
 <sp arg="arg2" tem="ben"><s wd="a" pos="sps00"/><n wd="José_Luis" pos="np00000"/></sp>
 <f wd="." pos="fp"/>
</sentence>
<sentence>
 <sn arg="arg1" tem="tem"><d wd="La"/><grup.nom><n wd="llegada"/>
  <sp arg="arg1" tem="tem"><s wd="de"/><n wd="Eva"/></sp></grup.nom></sn>
 <grup.verb><v wd="puede"/><infinitiu><v wd="ser" lem="ser" lss="C21"/></infinitiu></grup.verb>
 <sa arg="arg2" tem="atr"><a wd="útil"/></sa>
</sentence>
</article>"""


def conllu(sentences):
    lines, number = ["# sent_id = 1"], 0
    for row in sentences.strip().split("\n"):
        number = number + 1 if row else 0
        cells = row.split()
        lines.append(
            "\t".join([str(number), cells[0], "_", *cells[1:3], *"_____", *cells[3:]]) if row else ""
        )
    return "\n".join(lines) + "\n"


@pytest.fixture
def propbank(tmp_path):
    (tmp_path / "gold.conllu").write_text(conllu(SENTENCES), encoding="utf-8")
    return tmp_path / "gold.conllu"


@pytest.fixture
def ancora(tmp_path):
    (tmp_path / "trees").mkdir()
    (tmp_path / "trees" / "one.xml").write_text(ANCORA, encoding="utf-8")
    return tmp_path / "trees"


def spelled(sentence):
    tokens = tokenize(sentence.text)
    return {
        tokens[frame.predicate].text: [
            (role, sentence.text[tokens[start].start : tokens[end - 1].end])
            for role, start, end in frame.fillers
        ]
        for frame in sentence.frames
    }


def test_propbank_gives_raw_text_and_frames_of_main_verbs_only(propbank):
    first, second = read_propbank(propbank)
    assert first.text == "Ann didn't give Bob e-mail."
    assert spelled(first) == {
        "give": [("agent", "Ann"), ("others", "n't"), ("beneficiary", "Bob"), ("patient", "e-mail")]
    }
    assert spelled(second) == {
        "bark": [("agent", "Dogs")],
        "are": [("patient", "Dogs that bark"), ("others", "a worry")],
    }


def test_propbank_reads_the_same_as_windows_saves_it_and_compressed(propbank, tmp_path):
    saved = "\ufeff" + propbank.read_text().replace("\n", "\t\r\n") + "\r\n\r\n"
    (tmp_path / "windows.conllu.gz").write_bytes(gzip.compress(saved.encode()))
    assert list(read_propbank(tmp_path / "windows.conllu.gz")) == list(read_propbank(propbank))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t", " ", "line 2: expected at least 11 tab-separated columns"),
        ("\t*\t(ARG2*)", "\t*", "line 6: the sentence has 2 rolesets but this line has 1"),
        ("(ARG2*)", "ARG2", "line 6: 'ARG2' in column 13"),
        ("(ARG1*)", "(ARG1*", "line 7: the span .ARG1 is never closed"),
        ("\n", "\r", "line 1: lines must end in LF or CRLF"),
        ("\n\n", "\n", "line 9: expected word 8, found '1'"),
    ],
)
def test_a_faulty_propbank_file_names_the_line(propbank, old, new, message):
    propbank.write_text(propbank.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        list(read_propbank(propbank))


def test_ancora_splits_names_and_skips_dropped_subjects_auxiliaries_and_nouns(ancora):
    [(name, (first, second))] = read_ancora(ancora)
    assert (name, first.text) == ("one.xml", "Ha dado pan a José Luis.")
    assert spelled(first) == {"dado": [("patient", "pan"), ("beneficiary", "a José Luis")]}
    assert spelled(second) == {"ser": [("patient", "La llegada de Eva"), ("others", "útil")]}


def test_ancora_reads_the_same_from_a_folder_a_file_and_an_archive(ancora, tmp_path):
    with tarfile.open(tmp_path / "trees.tar.xz", "w:xz") as archive:
        archive.add(ancora, "trees")
    expected = list(read_ancora(ancora))
    assert list(read_ancora(ancora / "one.xml")) == list(read_ancora(tmp_path / "trees.tar.xz")) == expected


def test_roughening_changes_case_and_full_stops_but_no_label(propbank):
    sentence = next(read_propbank(propbank))
    forms = [roughen(sentence, seed) for seed in range(100)]
    assert {"ann didn't give bob e-mail.", "Ann didn't give Bob e-mail"} <= {form.text for form in forms}
    for form in forms:
        assert form.frames == sentence.frames
        assert len(form.tags) == len(tokenize(form.text))


def test_build_roles_learns_its_corpora(cli, propbank, ancora, tmp_path):
    output = tmp_path / "roles"
    outcome = cli("build", "roles", "--propbank", propbank, "--ancora", ancora, "--epochs", 50, "-o", output)
    assert outcome.code == 0
    labeller = RoleLabeller.load(output)
    # 5 predicates and 11 fillers.
    assert labeller.role_weights == pytest.approx(
        {"action": 5 / 16, "agent": 2 / 16, "patient": 4 / 16, "beneficiary": 2 / 16, "others": 3 / 16}
    )
    encoder = Encoder(labeller.encoder_name, threads=1)
    for sentence in [*read_propbank(propbank), *next(read_ancora(ancora))[1]]:
        tokens = tokenize(sentence.text)
        states = encoder.encode([sentence.text], [tokens])[0].states
        assert tuple(labeller.label(tokens, states, sentence.language)) == sentence.frames


def test_one_seed_gives_one_labeller_for_the_languages_given(propbank, tmp_path):
    first, _ = (build_roles(tmp_path / name, propbank=[propbank], epochs=2) for name in "ab")
    assert (tmp_path / "a" / "weights.npz").read_bytes() == (tmp_path / "b" / "weights.npz").read_bytes()
    with pytest.raises(InputError, match="trained on en, not es"):
        first.label([], None, "es")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a gold corpus"),
        (["--propbank", "missing"], "cannot read missing"),
        (["--propbank", "empty"], "holds no verb with labelled arguments"),
        (["--propbank", "trees/one.xml"], "line 1: expected at least 11"),
        (["--ancora", "gold.conllu"], "gold.conllu is not AnCora XML"),
        (["--ancora", "broken.tar"], "as a tar archive"),
        (["--ancora", "trees", "--epochs", "0"], "--epochs must be at least 1"),
        (["--ancora", "trees", "-o", "trees"], "is not a saved labeller"),
    ],
)
def test_build_roles_refuses_bad_input(cli, propbank, ancora, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").touch()
    (tmp_path / "broken.tar").write_text("not an archive")
    outcome = cli("build", "roles", "-o", "out", *arguments)
    assert outcome.code == 2
    assert message in outcome.err
    assert not (tmp_path / "out").exists()
