"""The user's own code that defines features: a file, a module, or an installed package's entry point."""

import importlib
import importlib.metadata
import importlib.util
import os
import sys
import traceback
from functools import cache
from pathlib import Path

from cnrc_sts.base.errors import InputError, StsError
from cnrc_sts.base.storage import fingerprint

ENTRY_POINTS = "cnrc_sts.features"

loaded: dict[str, str] = {}  # Each plugin's module, and the path or name that loads it.


def load_plugin(name: str) -> None:
    is_file = name.endswith(".py") or os.sep in name
    if is_file and not os.path.isfile(name):
        raise InputError(f"there is no plugin at {name}")
    try:
        if is_file:
            _run_file(Path(name).resolve())
        elif os.path.isfile(f"{name}.py"):
            _run_file(Path(f"{name}.py").resolve())
        else:
            loaded[importlib.import_module(name).__name__] = name
    except StsError:
        raise
    except Exception as error:  # Whatever the user's code raises.
        raise InputError(f"the plugin {name} cannot be loaded: {described(error)}") from error


def _run_file(path: Path) -> None:
    module_name = f"cnrc_sts_plugin_{fingerprint(str(path))[:12]}"
    if module_name not in loaded:
        specification = importlib.util.spec_from_file_location(module_name, path)
        if not (specification and specification.loader):
            raise InputError(f"the plugin {path} is not a Python file")
        sys.modules[module_name] = module = importlib.util.module_from_spec(specification)
        sys.path.append(str(path.parent))  # It may import its neighbours, as a script does.
        specification.loader.exec_module(module)
        loaded[module_name] = str(path)


@cache
def load_entry_points() -> None:
    for entry in importlib.metadata.entry_points(group=ENTRY_POINTS):
        load_plugin(entry.module)


def described(error: Exception) -> str:
    """In one line, with the place in the user's code."""
    own = os.path.dirname(__file__)
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith((own, "<frozen"))
    ]
    frames = [frame for frame in frames if "importlib" not in frame.filename]
    where = f" ({frames[0].filename}, line {frames[0].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{where}"
