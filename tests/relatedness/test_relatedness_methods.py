"""The formulas, against values worked out on paper."""

import math

import numpy as np
import pytest

from cnrc_sts.relatedness import build_space, evaluate_relatedness
from cnrc_sts.relatedness.concepts import Mentions
from cnrc_sts.relatedness.esa import strongest
from cnrc_sts.relatedness.evaluation import harmonic_mean
from cnrc_sts.relatedness.index import Batch
from cnrc_sts.relatedness.multilingual import Relatedness
from cnrc_sts.relatedness.space import Comparison
from cnrc_sts.relatedness.ssa import WINDOW, count_neighbours, pmi, text_relatedness
from cnrc_sts.relatedness.terms import Analyser

pytestmark = pytest.mark.filterwarnings("ignore::cnrc_sts.StsWarning")


@pytest.fixture(scope="module")
def three_documents(tmp_path_factory):
    folder = tmp_path_factory.mktemp("three")
    (folder / "corpus.txt").write_text("cat cat dog\ndog fish\nbird\n")
    return build_space(folder / "corpus.txt", folder / "space", language="en")


def test_esa_is_the_root_of_the_cosine_of_normalised_tf_idf(three_documents):
    rare, common = math.log(3), math.log(3 / 2)
    dog = common / math.hypot((1 + math.log(2)) * rare, common), common / math.hypot(rare, common)
    expected = math.sqrt(dog[0] / math.hypot(*dog))  # The cat is in the first document alone.
    assert three_documents.relatedness("cat", "dog", "esa") == pytest.approx(expected)
    assert three_documents.relatedness("cat", "fish", "esa") == 0


def test_lsa_agrees_with_an_exact_svd(three_documents):
    rare, common = math.log(3), math.log(3 / 2)
    matrix = np.array([[(1 + math.log(2)) * rare, 0, 0], [common, common, 0], [0, rare, 0], [0, 0, rare]])
    u, s, _ = np.linalg.svd(matrix / np.linalg.norm(matrix, axis=0), full_matrices=False)
    cat, dog = (u * s**0.5)[:2]
    expected = cat @ dog / np.linalg.norm(cat) / np.linalg.norm(dog)
    assert three_documents.relatedness("cat", "dog", "lsa") == pytest.approx(expected, abs=1e-4)


def test_esa_cuts_a_profile_where_it_goes_flat():
    falling = np.linspace(1, 0.2, 50)
    assert strongest(np.concatenate([falling, np.full(500, 0.1)])) == 150
    assert strongest(np.linspace(1, 0.01, 300)) == 300
    assert strongest(falling) == 50


def test_ssa_counts_within_the_window_and_the_article():
    terms = np.arange(20, dtype=np.int32)
    batch = Batch(0, terms, np.repeat([0, 1], [12, 8]))
    counts = count_neighbours(batch, terms, Mentions(*np.array([[9], [11], [0]])), (20, 1))
    assert counts.toarray()[:, 0].nonzero()[0].tolist() == list(range(9 - WINDOW, 12))


def test_ssa_weights():
    rows = iter([(np.array([0, 1]), np.array([3.0, 1.0]))])
    ((_, weights),) = pmi(rows, np.array([16.0, 81.0]))  # To the power 0.75: 8 and 27.
    expected = [math.log2(0.75 * 35 / 8) * math.log(4), math.log2(0.25 * 35 / 27) * math.log(2)]
    assert weights == pytest.approx(expected)


def test_ssa_adds_only_mutual_best_matches_capped_at_one():
    cosines = np.array([[0.6, 0.0], [0.5, 0.0], [0.0, 0.1]])
    assert text_relatedness(1, cosines, 4, 3, 0.4) == pytest.approx((1 + 1 + 0.25) * 7 / 24)


def result_of(**scores):
    return Relatedness("en", {code: [Comparison(s, ()) for s in values] for code, values in scores.items()})


def test_sizes_average_every_combination_with_the_source():
    result = result_of(es=[0, 0.5, 1], en=[0.1, 0.3, 0.2], ro=[0.9, 0.3, 0.2])
    report = evaluate_relatedness(result, [1, 2, 3])
    combinations = ["+".join(row["languages"]) for row in report["combinations"]]
    assert combinations == ["en", "en+es", "en+ro", "en+es+ro"]
    assert report["by_size"][0] == pytest.approx(
        {"size": 1, "pearson": 0.5, "spearman": 0.5, "harmonic": 0.5}
    )
    assert report["by_size"][1]["spearman"] == pytest.approx((1 - 1) / 2)
    assert report["scores"] == pytest.approx([1 / 3, 1.1 / 3, 1.4 / 3])


def test_a_language_without_a_score_is_left_out_of_the_mean():
    result = result_of(en=[0.8, None, 0.2], es=[None, None, 0.4])
    assert result.scores == pytest.approx([0.8, 0, 0.3])
    assert result.unscored == 1


def test_harmonic_mean():
    assert harmonic_mean(0.3, 0.6) == pytest.approx(0.4)
    assert harmonic_mean(-0.3, 0.3) == 0


@pytest.mark.parametrize(
    ("language", "plain", "variant"),
    [
        ("en", "dog run", "The Dog’s running!"),
        ("es", "pajaro cancion nino", "¿Los pájaros y las canciones del niño?"),
        ("ro", "țărm mașină", "ţărmul şi maşinile"),
        ("ro", "tarm masina", "Țărm și mașină"),
        ("ar", "كتاب اطفال سيارة", "والكِتَاب، في الأطفال السيـــارات"),
    ],
)
def test_spellings_and_inflections_match_and_stop_words_go(language, plain, variant):
    analyser = Analyser(language)
    expected, found = ([word.term for word in analyser.content_words(text)] for text in (plain, variant))
    assert found == expected
    assert len(found) == len(plain.split())
