"""English."""

import re

from cnrc_sts.languages.en.grammar import EnglishGrammar
from cnrc_sts.languages.en.negation import EnglishNegations
from cnrc_sts.languages.en.numbers import NUMBERS
from cnrc_sts.languages.names import Names
from cnrc_sts.languages.pack import LanguagePack
from cnrc_sts.languages.tokens import word_set

PACK = LanguagePack(
    "en",
    function_words=word_set(
        """the a an of to in on at by for with from about into onto over up out off as than and or but nor
        if that which who whom whose what i you he she it we they me him her us them my your his its our
        their this these those there is are was were be been being am has have had having do does did will
        would shall should can could may might must 's 're 've 'll 'd 'm n't not no ca wo so very more
        also too just going get got"""
    ),
    ending=re.compile(r"(?<=...)(?:ie[sd]|ing|e[sd]?|ly|y|(?<!s)s)$"),
    relative_length=1.0,
    number_words=NUMBERS,
    negations=EnglishNegations(),
    names=Names(capitalises_peoples=True),
    grammar=EnglishGrammar(),
)
