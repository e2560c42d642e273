"""Every script in experiments/ can be imported, without the data that it runs on."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROGRAM = """
import importlib, sys
for name in sys.argv[1:]:
    try:
        importlib.import_module(name)
    except Exception as error:
        print(name, repr(error))
"""


def test_every_script_imports_and_does_no_work_until_it_is_run(tmp_path):
    paths = sorted(path.relative_to(ROOT) for path in (ROOT / "experiments").rglob("[!_]*.py"))
    names = [".".join(path.with_suffix("").parts) for path in paths]
    environment = os.environ | {"CNRC_STS_DATA": str(tmp_path / "none"), "CNRC_STS_CACHE": str(tmp_path)}
    command = [sys.executable, "-c", PROGRAM, *names]
    imported = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=True)
    assert "experiments.translating.bias" in names
    assert imported.stdout == ""
