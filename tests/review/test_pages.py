"""The report and the explanation page, in Chromium, from disk."""

import csv
import json
import os
import shutil
import time

import pytest

import cnrc_sts
from cnrc_sts.review import report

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


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Three catalogues and their report. Two have the same broken text, and a fourth cannot be read."""
    folder = tmp_path_factory.mktemp("secret") / "authenticator"
    broken = ("Welcome to {service}", "Bienvenido a {servicio}")
    catalogues = {
        "es": [broken, ("Username", "Nombre de usuario"), ("Open the window", "Cerrar la ventana")],
        "gl": [broken],
        "ar": [("GitHub lost {count} files", "GitHub فقد الملفات"), ("Username", "اسم المستخدم")],
    }
    for language, pairs in catalogues.items():
        (folder / "authentication_messages" / language).mkdir(parents=True)
        entries = [f'msgid "{source}"\nmsgstr "{target}"\n' for source, target in pairs]
        header = f'msgid ""\nmsgstr "Language: {language}\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
        path = folder / "authentication_messages" / language / "messages.po"
        path.write_text("\n".join([header, *entries]), encoding="utf-8")
    (folder / "broken.xlf").write_text("<xliff>\n</file>")
    with pytest.raises(cnrc_sts.InputError, match="broken"):
        cnrc_sts.check_files(cnrc_sts.load(), folder, report=folder / "review.html")
    return folder


def opened(browser, path):
    def reloads_with_no_marks():  # On a busy machine, a reload can overtake the clearing.
        browser.execute_script("localStorage.clear()")
        browser.refresh()
        return browser.execute_script("return localStorage.length") == 0

    browser.get(path.as_uri())
    eventually(reloads_with_no_marks)
    return browser


@pytest.fixture
def page(browser, written):
    return opened(browser, written)


@pytest.fixture
def many(browser, project):
    return opened(browser, project / "review.html")


@pytest.fixture
def phone(browser):
    size = {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    yield
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def find(page, selector):
    return page.find_element("css selector", selector)


def texts(page, selector):
    return [each.text for each in page.find_elements("css selector", selector) if each.is_displayed()]


def shown(page):
    return [row for row in page.find_elements("css selector", "article") if row.is_displayed()]


def lines(page):
    return [int(row.get_attribute("data-line")) for row in shown(page)]


def marks(page):
    return [row.get_attribute("data-marked") or "" for row in shown(page)]


def click(page, selector):
    element = find(page, selector)
    element.parent.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    element.click()


def press(page, *keys):
    from selenium.webdriver import ActionChains, Keys

    ActionChains(page, duration=0).send_keys(*(getattr(Keys, key, key) for key in keys)).perform()


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def saved(page, button, path):
    page.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(path.parent)}
    )
    find(page, button).click()
    eventually(lambda: path.exists() and path.stat().st_size)
    return path


def test_the_report_opens_on_the_findings_with_errors_first(page):
    assert lines(page)[0] == 14
    assert sorted(lines(page)) == [10, 14, 17, 33]
    assert texts(shown(page)[0], ".chip, .reasons li") == [
        "error: placeholder",
        "A placeholder, tag, code or address is lost, added or changed: “%(name)s” against “%(nombre)s”.",
    ]
    risks = [int(each[5:-1]) for each in texts(page, ".risk")]
    assert risks == sorted(risks, reverse=True)
    find(page, "#flag option[value='']").click()
    find(page, "option[value=order]").click()
    assert lines(page) == [7, 10, 14, 17, 20, 24, 24, 30, 33]


def test_details_say_in_visible_words_what_lowered_the_score(page):
    row = find(page, "article[data-line='17']")
    assert texts(row, ".flagged") == ["8", "6"]
    assert "What the score means" not in row.text
    click(row, "summary")
    assert "of 5: alike in most respects, but something differs" in row.text
    assert "The numbers differ." in row.text.partition("What lowered it")[2].partition("What raised it")[0]
    assert "password = contraseña" in texts(row, ".matches li")
    assert "compared_similarity" not in page.page_source
    assert page.find_elements("css selector", "body [title]") == []


def test_files_and_languages_are_chosen_and_counted(many):
    options = [each.text for each in many.find_elements("css selector", "#language option")]
    assert options[2:] == [
        "Spanish: 2 flagged, 1 with errors, of 3",
        "Galician: 1 flagged, 1 with errors, of 1",
    ]
    find(many, "#file option[value$='gl/messages.po']").click()
    assert texts(many, ".place") == ["authentication_messages/gl/messages.po:4"]
    find(many, "#file option[value='']").click()
    find(many, "#language option[value=ar]").click()
    sides = shown(many)[0].find_elements("css selector", ".text")
    assert [each.value_of_css_property("direction") for each in sides] == ["ltr", "rtl"]


def test_the_page_names_what_was_not_checked_and_no_folder_above_the_project(many, project):
    assert find(many, "#failures").text == "1 file could not be checked"
    assert project.parent.name not in (project / "review.html").read_text(encoding="utf-8")


def test_a_search_covers_every_pair_but_no_path_and_shows_its_hits(many):
    find(many, "#search").send_keys("USERNAME")
    assert texts(many, "mark") == ["Username", "Username"]
    assert find(many, "#shown").text == "2 found in the texts and keys of 6 pairs."
    find(many, "#flag option[value='!']").click()
    assert find(many, "#shown").text == "0 found in the texts and keys of 3 pairs with an error."
    find(many, "#widen").click()
    assert len(shown(many)) == 2
    find(many, "#search").clear()
    find(many, "#search").send_keys("auth")
    assert shown(many) == []


def test_a_hit_is_found_without_its_accents_and_across_marked_words(page):
    find(page, "#search").send_keys("CONTRASENA DEBE")
    assert (
        lines(page),
        "".join(each.get_property("textContent") for each in page.find_elements("css selector", "mark")),
    ) == ([17], "contraseña debe")


def test_every_finding_is_held_and_the_page_says_what_it_lacks(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "MOST_UNFLAGGED", 2)
    rows = [f"Hola {{a}} {count}\tHello {{{'b' if count < 510 else 'a'}}} {count}\n" for count in range(515)]
    (tmp_path / "in.txt").write_text("".join(rows))
    cnrc_sts.check_files(
        cnrc_sts.load(), tmp_path / "in.txt", only=["placeholder"], report=tmp_path / "a.html"
    )
    browser.get((tmp_path / "a.html").as_uri())
    count = "return [...document.querySelectorAll('article')].filter((row) => row.offsetHeight).length"
    assert browser.execute_script(count) == 500
    click(browser, "#more")
    assert browser.execute_script(count) == 510
    find(browser, "#search").send_keys("509")
    assert find(browser, "#shown").text == (
        "1 found in the texts and keys of 512 pairs. The page lacks 3 other pairs."
    )


def test_marks_outlive_a_reload_and_are_saved(cli, page, examples, tmp_path):
    click(page, "article[data-line='17'] [data-mark=error]")
    click(page, "article[data-line='14'] [data-mark=sound]")
    page.refresh()
    find(page, "#marked option[value=error]").click()
    assert lines(page) == [17]
    errors = saved(page, "#save-errors", tmp_path / "errors.csv")
    (error,) = csv.DictReader(errors.read_text("utf-8-sig").splitlines())
    assert (error["line"], error["flags"]) == ("17", "number")
    accepted = saved(page, "#save-accepted", tmp_path / "accepted.json")
    checked = cli("check", examples / "locale" / "es.po", "--accept", accepted)
    assert checked.out.endswith("3 findings in 3 of 9 units; 1 accepted\n")


def test_a_double_click_marks_one_pair_and_can_be_undone(page):
    from selenium.webdriver import ActionChains

    find(page, "#marked option[value='']").click()
    ActionChains(page, duration=0).double_click(find(shown(page)[0], "[data-mark=sound]")).perform()
    assert marks(page) == ["sound", "", "", ""]
    find(page, "#order option[value=order]").click()
    assert lines(page) == [10, 17, 33]
    find(page, "#undo").click()
    assert (lines(page), marks(page)) == ([10, 14, 17, 33], [""] * 4)


def test_a_mark_stays_in_its_own_file(cli, many, project, tmp_path):
    find(many, "#search").send_keys("Bienvenido")
    (row,) = [each for each in shown(many) if "/gl/" in each.text]
    click(row, "[data-mark=sound]")
    assert sorted(marks(many)) == ["", "sound"]
    accepted = saved(many, "#save-accepted", tmp_path / "accepted.json")
    findings = json.loads(cli("check", project, "--accept", accepted, "--json").out)["findings"]
    assert [each["language"] for each in findings if "Bienvenido" in each["texts"][1]] == ["es"]


def test_a_mark_from_a_second_tab_is_saved(page, written, tmp_path):
    click(page, "article[data-line='14'] [data-mark=sound]")
    first = page.current_window_handle
    page.switch_to.new_window("tab")
    page.get(written.as_uri())
    click(page, "article[data-line='17'] [data-mark=sound]")
    page.close()
    page.switch_to.window(first)
    eventually(lambda: marks(page).count("sound") == 2)
    accepted = json.loads(saved(page, "#save-accepted", tmp_path / "accepted.json").read_bytes())
    assert [each["flag"] for each in accepted["findings"]] == ["placeholder", "number"]


def test_after_back_the_filter_and_the_list_agree(page):
    find(page, "option[value=number]").click()
    page.get("about:blank")
    page.back()
    eventually(lambda: len(lines(page)) == {"number": 1, "*": 4}[find(page, "#flag").get_property("value")])


def test_the_keyboard_takes_one_press_for_a_pair_and_stops_on_no_blank(page):
    press(page, "TAB", "ENTER", "DOWN", "DOWN", "e", "DOWN", "f", "u", "UP")
    assert marks(page) == ["", "", "error", ""]
    assert page.switch_to.active_element == shown(page)[2]
    find(page, "article[data-line='17']").send_keys("")
    said = []
    for _ in range(8):
        press(page, "RIGHT")
        said.append(find(page, "#partner").text)
    assert {"password: contraseña", "8 differs from 6"} <= set(said)
    assert all(each[0].isalnum() for each in said)


def test_a_phone_shows_a_pair_on_its_first_screen_and_breaks_no_name(phone, many):
    first = find(shown(many)[0], ".pair").rect
    assert first["y"] + first["height"] < find(many, "footer").rect["y"] < 640
    assert first["width"] > 300
    many.execute_script("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert many.execute_script("return document.documentElement.scrollWidth") <= 360
    broken_words = """
        const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
        const [range, broken] = [document.createRange(), []];
        while (walker.nextNode()) {
          for (const word of walker.currentNode.data.matchAll(/[A-Za-z_]+/g)) {
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
          }
        }
        return broken;
    """
    assert many.execute_script(broken_words) == []
    bars, labels = find(many, ".histogram").rect, many.find_elements("css selector", ".axis span")
    centres = [each.rect["x"] + each.rect["width"] / 2 for each in labels]
    assert centres == pytest.approx([bars["x"] + bars["width"] * score / 5 for score in range(6)], abs=6)


def explained(cli, browser, path, *pair):
    cli("explain", *pair, "--html", path)
    browser.get(path.as_uri())
    return browser


def test_identical_placeholders_are_partners(cli, browser, tmp_path):
    pair = "Se han borrado <b>%d</b> archivos.", "<b>%d</b> files were deleted."
    page = explained(cli, browser, tmp_path / "page.html", *pair)
    assert texts(page, ".text .unaligned, .text .flagged") == []
    assert {"%d = %d", "<b> = <b>", "archivos = files"} <= set(texts(page, ".matches li"))


def test_words_that_differ_point_at_each_other_in_any_colours(cli, browser, tmp_path):
    page = explained(
        cli, browser, tmp_path / "page.html", "Gira a la izquierda el lunes.", "Turn right on Tuesday."
    )
    find(page, ".text .flagged").click()
    assert texts(page, ".lit") == ["izquierda", "right"]
    assert find(page, "#partner").text == "izquierda differs from right"
    assert find(page, ".flagged").value_of_css_property("print-color-adjust") == "exact"
    page.execute_cdp_cmd(
        "Emulation.setEmulatedMedia", {"features": [{"name": "forced-colors", "value": "active"}]}
    )
    try:
        assert find(page, ".text .flagged").value_of_css_property("border-top-width") == "2px"
        assert find(page, ".lit").value_of_css_property("outline-style") == "solid"
    finally:
        page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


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
