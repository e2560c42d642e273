"""The report and the explanation page, in Chromium, from disk."""

import csv
import os
import shutil
import time

import pytest

import cnrc_sts

MARKUP = '</p><script>document.title="run"</script><img src=x onerror="document.title=1">'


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


@pytest.fixture(scope="module")
def written(examples, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    cnrc_sts.check_files(cnrc_sts.load(), examples / "locale" / "es.po", report=path)
    return path


@pytest.fixture
def page(browser, written):
    browser.get(written.as_uri())
    browser.execute_script("localStorage.clear()")
    browser.refresh()
    return browser


def find(page, selector):
    return page.find_element("css selector", selector)


def lines(page):
    rows = page.find_elements("css selector", "article")
    return [int(row.get_attribute("data-line")) for row in rows if row.is_displayed()]


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_report_orders_filters_and_searches(page):
    risks = [
        int(each.text[5:-1]) for each in page.find_elements("css selector", "article header b:first-child")
    ]
    assert risks == sorted(risks, reverse=True)
    assert "checked by the model balanced" in find(page, "body").text
    find(page, "option[value=order]").click()
    assert lines(page) == [7, 10, 14, 17, 20, 24, 24, 30, 33]
    find(page, "#search").send_keys("CONTRASENA")
    assert lines(page) == [17]
    row = find(page, "article[data-line='17']")
    assert [word.text for word in row.find_elements("css selector", ".flagged")] == ["8", "6"]
    assert "es.po:17" in row.text
    assert "an average training pair" not in row.text
    find(row, "summary").click()
    assert "an average training pair" in row.text


def test_marks_outlive_a_reload_and_are_saved(cli, page, examples, tmp_path):
    page.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    find(page, "article[data-line='17'] [data-mark=error]").click()
    find(page, "article[data-line='14'] [data-mark=sound]").click()
    page.refresh()
    find(page, "#marked option[value=error]").click()
    assert lines(page) == [17]
    for button, name in (("#save-errors", "errors.csv"), ("#save-accepted", "accepted.json")):
        find(page, button).click()
        eventually(lambda name=name: (tmp_path / name).exists() and (tmp_path / name).stat().st_size)
    (error,) = csv.DictReader((tmp_path / "errors.csv").read_text("utf-8-sig").splitlines())
    assert (error["line"], error["flags"]) == ("17", "number")
    checked = cli("check", examples / "locale" / "es.po", "--accept", tmp_path / "accepted.json")
    assert checked.out.endswith("3 findings in 3 of 9 units; 1 accepted\n")


def test_after_back_the_filter_and_the_list_agree(page):
    find(page, "option[value=number]").click()
    page.get("about:blank")
    page.back()
    eventually(lambda: len(lines(page)) == (1 if find(page, "#flag").get_property("value") else 9))


def test_a_words_partner_is_reached_by_keyboard(page):
    from selenium.webdriver import ActionChains, Keys

    find(page, "article[data-line='17'] .pair").send_keys(Keys.ARROW_RIGHT)
    ActionChains(page).send_keys(Keys.ARROW_RIGHT).perform()
    assert find(page, "#partner").get_property("textContent") == "password: contraseña"


def test_a_phone_gets_the_whole_width_and_print_keeps_the_shading(page):
    phone = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": True}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        assert find(page, ".text").rect["width"] > 300
        assert page.execute_script("return document.documentElement.scrollWidth") <= 390
        bars, labels = find(page, ".histogram").rect, page.find_elements("css selector", ".axis span")
        centres = [each.rect["x"] + each.rect["width"] / 2 for each in labels]
        assert centres == pytest.approx([bars["x"] + bars["width"] * score / 5 for score in range(6)], abs=6)
    finally:
        page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert find(page, ".flagged").value_of_css_property("print-color-adjust") == "exact"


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
