"""Run mypy and import-linter on the source, laid out as installed: neither follows `package-dir`."""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main() -> int:
    config = ROOT / "pyproject.toml"
    mapping = tomllib.loads(config.read_text(encoding="utf-8"))["tool"]["setuptools"]["package-dir"]
    with tempfile.TemporaryDirectory() as tree:
        for package, folder in mapping.items():
            ignore = shutil.ignore_patterns("resources", "__pycache__")
            shutil.copytree(ROOT / folder, Path(tree, *package.split(".")), ignore=ignore)
        options = ["--config-file", str(config), "--cache-dir", str(ROOT / ".mypy_cache")]
        types = subprocess.call([sys.executable, "-m", "mypy", *options, "-p", "cnrc_sts"], cwd=tree)
        linter = Path(sys.executable).with_name("lint-imports")
        return subprocess.call([linter, "--config", config, "--no-cache"], cwd=tree) or types


if __name__ == "__main__":
    sys.exit(main())
