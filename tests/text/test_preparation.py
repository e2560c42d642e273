import pytest
from hypothesis import given
from hypothesis import strategies as st

from cnrc_sts.text.cleaning import clean
from cnrc_sts.text.preparation import prepare


@pytest.mark.parametrize(
    ("raw", "prose", "keys"),
    [
        ("didn&#39;t &amp;amp; ni&ntilde;a&nbsp;&#x5B;", "didn't & niña [", []),
        (
            'Read <a title="More" href=/terms>the <b>terms</b></a>.',
            "Read the terms.",
            ["<a href=/terms title>", "<b>", "</b>", "</a>"],
        ),
        ("One<br>two<br />three", "One two three", ["<br/>", "<br/>"]),
        ("%s has %(count)d of %2$.1f, 5%% off", "has of , 5%% off", ["%1$s", "%(count)d", "%2$.1f"]),
        (
            "Hi {name}, {{ count }} of {} cost ${total}",
            "Hi , of cost",
            ["{name}", "{{count}}", "{0}", "${total}"],
        ),
        (
            "{n, plural, one {# new file} other {# new files of {who}}}",
            "new files of",
            ["{n, plural}", "{n}", "{who}"],
        ),
        (
            "Call :func:`len` on a :term:`list <sequence>` or ``x < 3``",
            "Call on a list or",
            [":term:`sequence`", ":func:`len`", "x < 3"],
        ),
        (
            "See [the *new* guide](/docs/a.md) or https://example.org/a?b=1.",
            "See the new guide or .",
            ["/docs/a.md", "https://example.org/a?b=1"],
        ),
        ("E&xit", "Exit", ["an accelerator"]),
        ("保存(&S)", "保存", ["an accelerator"]),
        ("You have one new message|You have many new messages", "You have many new messages", []),
        ("La niÃ±a tenÃ\xada â€œfiebreâ€\x9d", 'La niña tenía "fiebre"', []),
    ],
)
def test_what_is_not_prose_is_set_aside(raw, prose, keys):
    prepared = prepare(raw)
    assert (prepared.text, [mark.key for mark in prepared.marks]) == (prose, keys)


@pytest.mark.parametrize(
    "prose",
    [
        "If a < b and c > d, then x<y and y>z.",
        "AT&T, R&D and Marks & Spencer &c; &unknown;",
        "Up 5% since May, 100%sure, 20 %de todos, %50 indirim",
        "Press <Enter> or <Esc>; I <3 it",
        "I don`t know, they can`t. ``Really'' and ``truly''",
        "The set {1, 2, 3}, 2 * 3 * 4, snake_case, left|right",
    ],
)
def test_ordinary_prose_is_left_alone(prose):
    assert prepare(prose) == (clean(prose), clean(prose), (), (), 1, None, False, None)


def test_a_text_of_markup_alone_is_compared_as_it_stands():
    assert prepare("%(count)s").text == "%(count)s"


def test_spans_point_into_the_users_text():
    raw = "<p>La  ni&ntilde;a vio <b>3</b> Ã¡rboles</p>"
    prepared = prepare(raw)
    starts = {word: prepared.text.index(word) for word in ("niña", "3", "árboles")}
    spans = [prepared.origin(start, start + len(word)) for word, start in starts.items()]
    assert [raw[start:end] for start, end in spans] == ["ni&ntilde;a", "3", "Ã¡rboles</p>"]


PIECES = "a é <b> </b> <a href='x'> &amp; &#0; &x %s %(n)d { } {n, plural, other { # ` `` :a:` * | Ã± \u200b www.a.b"  # noqa: E501


@given(
    st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]) | st.text(max_size=2), max_size=14).map("".join)
)
def test_any_text_is_prepared_into_clean_text_with_places_in_the_original(raw):
    prepared = prepare(raw)
    assert prepared.text.split(" ") == (prepared.text.split() or [""])
    spans = [prepared.origin(at, at + 1) for at in range(len(prepared.text))]
    assert all(
        0 <= start < end <= len(prepared.original) for start, end in spans + [m[2:] for m in prepared.marks]
    )
    assert spans == sorted(spans)
