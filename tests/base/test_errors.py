import ast
import pickle
import re
from pathlib import Path

import pytest

import cnrc_sts
from cnrc_sts import InputError
from cnrc_sts.base.errors import argument

ROOT = Path(__file__).parents[2]


def test_the_library_names_the_argument_and_the_command_its_flag(cli, examples):
    with pytest.raises(InputError, match=r"^`min_score` must be from 0 to 5, not 6$"):
        cnrc_sts.filter_file(cnrc_sts.load(), examples / "review.csv", min_score=6)
    printed = cli("filter", examples / "review.csv", "--min-score", 6).err
    assert printed == "cnrc-sts: error: --min-score must be from 0 to 5, not 6\n"


def test_both_wordings_come_back_from_a_worker():
    sent = InputError(f"say {argument('header', False)} or {argument('languages', 'fr,en')} of `gold`")
    error = pickle.loads(pickle.dumps(sent))
    assert error.args == ("say `header=False` or `languages='fr,en'` of `gold`",)
    assert error.for_command() == "say --no-header or --languages fr,en of `gold`"


def test_no_message_of_the_library_spells_out_a_flag():
    """A whole command line may be quoted, and `worded` takes a flag as its second wording."""
    found = []
    for path in (
        path for name in ("cnrc_sts", "features", "translation") for path in (ROOT / name).rglob("*.py")
    ):
        nodes = [] if "cli" in path.parts else list(ast.walk(ast.parse(path.read_text("utf-8"))))
        allowed = [
            node.value
            for node in nodes
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        ]
        allowed += [
            node.args[1] for node in nodes if getattr(getattr(node, "func", None), "id", "") == "worded"
        ]
        for node in set(nodes) - {inner for each in allowed for inner in ast.walk(each)}:
            if isinstance(node, ast.Constant) and re.search(r"(^| )--[a-z]{2}", str(node.value)):
                found.append(node.value)
    assert found == [" --language "]  # Of `cnrc-sts build lexicon --language fr`.
