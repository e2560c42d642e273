"""Small words and spellings of Portuguese, Galician and Catalan, whose other words can pass for Spanish."""

import re

from cnrc_sts.languages.pack import Neighbours
from cnrc_sts.languages.tokens import word_set

NEIGHBOURS = Neighbours(
    words=word_set(
        """um uma umas unha unhas do na nas ao aos em com sem num numa nun nunha dun dunha co coa cun pola
        é eu ele ela eles isso isto iso meu minha miña teu tua túa seu seus sua súa non foi tem hai ou mais
        máis moi muito xa já ainda aínda agora hoje hoxe onde quando cando quem quen
        els amb per pel pels dels als és són més aquest aquesta molt meva seva hi ho jo i"""
    ),
    spellings=re.compile(
        r"[ãõêôçàèò·]|[nl]h[aeo]|^(?:Os?|As) "
        r"|\b(?:[ldsm]'|(?:para|durante|tod[oa]|con) os? |(?:toda|durante) as? )"
    ),
)
