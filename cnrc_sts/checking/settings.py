"""A project's settings for `check`: `cnrc-sts.toml`, or `[tool.cnrc-sts]` in `pyproject.toml`."""

import difflib
import tomllib
from pathlib import Path
from typing import Any, get_args

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.options import Option, declared
from cnrc_sts.checking.options import CheckOptions, OutputOptions

# These choose the model. `plugin` is not among them: checking a repository must not run its code.
MODEL_SETTINGS = ("model", "translator", "lexicon", "encoder", "device")

_NAME = "cnrc-sts"


def read_settings(folder: Path) -> dict[str, Any]:
    """The folder's settings, by their keywords in Python. The first of the two files that exists is read."""
    own, shared = folder / f"{_NAME}.toml", folder / "pyproject.toml"
    path = own if own.is_file() else shared
    if not path.is_file():
        return {}
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error
    if path == shared:
        tools = table.get("tool")
        table = tools.get(_NAME, {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise InputError(f"{path}: tool.{_NAME} must be a table")
    return {key.replace("-", "_"): _checked(path, key, value) for key, value in table.items()}


def _known() -> dict[str, tuple[Any, Option]]:
    return {
        "paths": (list, Option((), "", is_repeatable=True)),
        **declared(CheckOptions),
        **declared(OutputOptions),
        **dict.fromkeys(MODEL_SETTINGS, (str, Option(None, ""))),
    }


def _checked(path: Path, key: str, value: Any) -> Any:
    known = _known()
    if key == "plugin":
        raise InputError(f"{path}: a plugin runs code, so only the command line can name one")
    if key.replace("-", "_") not in known:
        names = [name.replace("_", "-") for name in known]
        close = difflib.get_close_matches(key, names, 1)
        hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(names)}"
        raise InputError(f"{path}: there is no setting named {key!r}: {hint}")
    kind, option = known[key.replace("-", "_")]
    if option.is_repeatable and isinstance(value, str):
        value = [value]
    if wanted := _unmet({kind, *get_args(kind)}, option, value):
        raise InputError(f"{path}: {key} must be {wanted}, not {value!r}")
    return value


def _unmet(kinds: set[Any], option: Option, value: Any) -> str | None:
    """What the value should have been, if it is not that."""
    if option.choices:
        wanted, is_met = f"one of {', '.join(option.choices)}", value in option.choices
    elif option.is_repeatable:
        wanted = "a list of strings"
        is_met = isinstance(value, list) and all(isinstance(each, str) for each in value)
    elif bool in kinds:
        wanted, is_met = "true or false", type(value) is bool
    elif int in kinds:
        wanted, is_met = "a whole number", type(value) is int
    elif float in kinds:
        wanted, is_met = "a number", type(value) in (int, float)
    else:
        wanted, is_met = "a string", isinstance(value, str)
    return None if is_met else wanted
