import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = {"cnrc_sts": "cnrc_sts", "features": "cnrc_sts/features", "translation": "cnrc_sts/translation"}


def test_the_wheel_is_whole_and_scores_from_another_folder(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in PACKAGES:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    expected = {
        f"{place}/{file.relative_to(source / folder)}"
        for folder, place in PACKAGES.items()
        for file in (source / folder).rglob("*")
        if file.is_file()
    }
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = [
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--no-deps",
        "--no-build-isolation",
        "-w",
        tmp_path,
        source,
    ]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        assert os.path.getsize(wheel.filename) < 95e6
        wheel.extractall(site)

    (tmp_path / "features.py").write_text("raise SystemExit('a module of the user was imported')")
    program = "import cnrc_sts.features as f, cnrc_sts as s; print(f.__file__, s.load().score('Sí', 'Yes'))"
    environment = os.environ | {"PYTHONPATH": str(site)}
    scored = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    place, score = scored.stdout.rsplit(maxsplit=1)
    assert Path(place).is_relative_to(site)
    assert float(score) > 4
