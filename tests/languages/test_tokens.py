import pytest
from hypothesis import given
from hypothesis import strategies as st

from cnrc_sts.languages.pack import pack_of
from cnrc_sts.languages.sentences import starts_sentence
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.text.cleaning import clean


@pytest.mark.parametrize(
    "words",
    [
        ["我们", "今天", "去", "北京", "。"],
        ["東京", "で", "コーヒー", "を", "3", "杯"],
        ["ฉัน", "ชอบ", "กิน", "ข้าว"],
        ["购买", "iPhone", "花了", "1,250.5", "元"],
    ],
)
def test_a_script_without_spaces_is_cut_into_words(words):
    assert [token.text for token in tokenize("".join(words))] == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("मुझे हिन्दी पसंद है।", ["मुझे", "हिन्दी", "पसंद", "है", "।"]),
        ("ذَهَبَ الوَلَدُ، ٣٫٥", ["ذَهَبَ", "الوَلَدُ", "،", "٣٫٥"]),
        ("من می\u200cخواهم بروم؟", ["من", "میخواهم", "بروم", "؟"]),
        ("தமிழ் மொழி didn't", ["தமிழ்", "மொழி", "did", "n't"]),
    ],
)
def test_vowel_signs_and_joiners_stay_in_their_words(text, words):
    assert [token.text for token in tokenize(clean(text))] == words


@given(st.text(st.sampled_from("a1 .,'我们𠮷コーヒกิน्हिَ٫٣。") | st.characters(), max_size=20))
def test_tokens_cover_the_text_in_order(raw):
    text = clean(raw)
    tokens = tokenize(text)
    assert all(text[start:end] == word != "" for word, start, end in tokens)
    assert "".join(token.text for token in tokens) == text.replace(" ", "")


@pytest.mark.parametrize(
    ("language", "small", "telling"),
    [
        ("fr", "les", "fromage"),
        ("zh", "的", "熊猫"),
        ("hi", "है", "बिल्ली"),
        ("tr", "ve", "kelebek"),
        ("ar", "في", "فراشة"),
    ],
)
def test_small_words_weigh_little_in_a_language_with_no_counts(language, small, telling):
    pack = pack_of(language)
    assert pack.weights(small) + 4 < pack.weights(telling)
    assert (pack.is_function_word(small), pack.is_function_word(telling)) == (True, False)


@pytest.mark.parametrize(("text", "second"), [("他来了。「你好！」", "「"), ("वह आया। हम गए।", "हम")])
def test_other_scripts_have_their_own_full_stops(text, second):
    tokens = tokenize(text)
    assert [tokens[at].text for at in range(1, len(tokens)) if starts_sentence(tokens, at)] == [second]
