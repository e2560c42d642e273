import json
import os
import shutil

import pytest

import cnrc_sts
from cnrc_sts.review import report
from cnrc_sts.scoring.scorer import Finding

MARKUP = '</p><script>document.title="run"</script><img src=x onerror="document.title=1">'


def test_an_explanation_adds_up_and_points_at_words(cli):
    texts = "The dog bit three postmen.", "El perro mordió a dos carteros."
    explanation = json.loads(cli("explain", *texts, "--json").out)
    assert f"{explanation['score']:.4f}\n" == cli("score", *texts).out
    total = explanation["baseline"] + sum(feature["contribution"] for feature in explanation["features"])
    assert total == pytest.approx(explanation["linear_score"])
    assert ["dog", "perro"] in [link["words"] for link in explanation["aligned"]]
    assert [(flag["name"], flag["words"]) for flag in explanation["flags"]] == [
        ("number", [["three"], ["dos"]])
    ]
    assert [side["frames"][0]["agent"] for side in explanation["sides"]] == [["The dog"], ["El perro"]]
    assert "number: three / dos" in cli("explain", *texts).out


def test_an_explanation_shows_the_translation_that_was_used():
    english, spanish = cnrc_sts.load("mt1").explain("The house is big.", "La casa es grande.")["sides"]
    assert (english["translation"], spanish["translation"]) == (None, "The house is big.")


def test_an_empty_side_is_explained(cli, tmp_path):
    assert cli("explain", "", "Hello.", "--html", tmp_path / "page.html").out.startswith(
        "0.0000 of 5 (a side is empty)"
    )


def test_a_long_report_keeps_the_lowest_and_the_flagged(monkeypatch):
    monkeypatch.setattr(report, "LOWEST_SHOWN", 2)
    review = report.Review()
    for line, score in enumerate([3, 1, 5, 2, 4, None]):
        review.add(report.Scored(line, None, score, [Finding("name", [], [])] * (score == 5)))
    assert [scored.score for scored in review.worst()] == [1, 2, 5]
    assert (sum(review.histogram), review.histogram[-1], review.skipped) == (5, 1, 1)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not on PATH")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run"
    flags += " disable-background-networking disable-component-update disable-sync"
    for flag in [*flags.split(), f"user-data-dir={tmp_path_factory.mktemp('browser')}"]:
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def test_the_report_sorts_filters_and_opens(cli, browser, examples, tmp_path):
    assert cli("predict", examples / "review.csv", "--report", tmp_path / "report.html").code == 0
    browser.get((tmp_path / "report.html").as_uri())

    def visible(key):
        rows = browser.find_elements("css selector", "details")
        return [float(row.get_attribute(f"data-{key}")) for row in rows if row.is_displayed()]

    assert visible("score") == sorted(visible("score"))
    browser.find_element("css selector", "button[data-key=line]").click()
    assert visible("line") == list(range(2, 18))
    browser.find_element("css selector", "option[value=number]").click()
    assert visible("line") == [3]
    row = browser.find_element("css selector", "details[data-line='3']")
    assert [word.text for word in row.find_elements("css selector", ".flagged")] == ["24", "12"]
    assert "number_mismatch" not in row.text
    row.find_element("css selector", "summary").click()
    assert "number_mismatch" in row.text


@pytest.mark.parametrize("kind", ["report", "explanation"])
def test_markup_in_a_text_stays_text(cli, browser, tmp_path, kind):
    page = tmp_path / "page.html"
    (tmp_path / "in.txt").write_text(f"Hola {MARKUP}\tHello {MARKUP}\n")
    cli(
        *(
            ["predict", tmp_path / "in.txt", "--report"]
            if kind == "report"
            else ["explain", f"Hola {MARKUP}", "Hi", "--html"]
        ),
        page,
    )
    browser.get(page.as_uri())
    assert browser.find_element("css selector", ".text").text == f"Hola {MARKUP}"
    assert [len(browser.find_elements("css selector", tag)) for tag in ("img", "script")] == [0, 1]
