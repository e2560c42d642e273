"""The picture of the report: `python -m experiments.assessment.report_picture`. It needs Chromium."""

import subprocess
import tempfile
from pathlib import Path

import cnrc_sts
from experiments.common import FIGURES

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "review.html")
        cnrc_sts.check_files(cnrc_sts.load(), "examples/locale/es.po", report=page)
        options = ["--headless", "--no-sandbox", "--disable-background-networking", "--hide-scrollbars"]
        picture = ["--window-size=1000,760", f"--screenshot={FIGURES / 'report.png'}"]
        subprocess.run(["chromium", *options, *picture, page.as_uri()], check=True, capture_output=True)
