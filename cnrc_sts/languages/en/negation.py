"""English negation."""

import re
from collections.abc import Sequence

from cnrc_sts.languages.en.grammar import EnglishGrammar
from cnrc_sts.languages.negation import Negations
from cnrc_sts.languages.tokens import word_set

_FAILING = word_set("fail fails failed refuse refuses refused")
_TAG_SUBJECTS = EnglishGrammar.subject_pronouns | {"there"}


class EnglishNegations(Negations):
    cues = word_set(
        "not n't no never nobody nothing none nowhere neither nor cannot without noone "
        "dont doesnt didnt isnt arent wasnt werent cant couldnt wouldnt shouldnt hasnt havent wont"
    )
    idioms = (
        *("not only", "not just", "not merely", "no doubt", "without doubt", "without a doubt"),
        *("no matter", "no sooner", "none the less", "or not", "not to mention", "last but not least"),
    )
    agreeing = word_set("nor")
    prefixed = re.compile(r"(?:un|in|im(?=[pbm])|il(?=l)|ir(?=r)|dis|non|ab(?=normal)|a(?=typ|sym))(.{3,})")
    surely_prefixed = re.compile(r"(?:un(?!der|i|til|less)|non|mis(?!s))[a-z]{3}")
    implicit = re.compile(
        r"(lack|fail|refus|declin|den[yi]|forb[ia]d|prohibit|avoid|prevent|ignor|absen|exempt|exclu|doubt|stop"
        r"|ceas|miss|reject|hard|difficult|scarce|wrong|forg[eo]t|refrain|neglect|bann|remain|struggl|poor).*"
        r"|only|barely|rarely|seldom|little|few|unless|until|except|free|far|yet|instead|rather|zero|ban|bans"
        r"|bad|badly|against|out|short|still|non|regardless|anti.*|.{3,}less(ly|ness)?|false|cancell?ed"
    )
    mostly_in_idioms = word_set("doubt")
    as_prefixes = word_set("no not")

    def denies_nothing(self, words: list[str], index: int) -> bool:
        cue, subject, mark = [*words[index : index + 3], "", ""][:3]
        is_question_tag = (cue, mark) == ("n't", "?") and subject in _TAG_SUBJECTS
        return (is_question_tag and "," in words[index - 2 : index]) or super().denies_nothing(words, index)

    def bases(self, word: str) -> list[str]:
        if word.endswith("less") and len(word) > 6:
            return [word[:-4] + "ful", word[:-4]]
        return super().bases(word)

    def is_denying_word(self, words: Sequence[str], index: int, is_content: Sequence[bool]) -> bool:
        is_failing = words[index] in _FAILING and "to" in words[index + 1 : index + 2]
        return is_failing or words[index] in ("lacks", "lacked")
