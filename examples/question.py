"""A feature of one's own, for `--plugin`."""

import cnrc_sts


@cnrc_sts.feature
def question_mismatch(pair):
    """Whether only one side is a question."""
    return float(pair.source.text.endswith("?") != pair.target.text.endswith("?"))
