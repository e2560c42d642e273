"""The limits on a text's length. Each word is compared with every word opposite, so they bound the memory."""

import unicodedata

from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.text.preparation import prepare

MAX_CHARACTERS = 20_000
MAX_TOKENS = 5_000  # Spanish or English prose reaches the other limit first.


def length_problem(*texts: str) -> str | None:
    for text in texts:
        if len(text) <= MAX_TOKENS:
            continue
        if len(unicodedata.normalize("NFC", text)) > MAX_CHARACTERS:
            return f"a text has {len(text):,} characters and the limit is {MAX_CHARACTERS:,}: split it"
        if (count := len(tokenize(prepare(text).text))) > MAX_TOKENS:
            return f"a text has {count:,} words and marks, and the limit is {MAX_TOKENS:,}: split it"
    return None
