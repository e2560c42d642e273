"""Findings on the lines of a pull request: GitHub's workflow commands, and SARIF 2.1.0."""

import os
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from cnrc_sts.base.version import VERSION
from cnrc_sts.checking.summary import CheckSummary, PlacedFinding, detail_of, label_of
from cnrc_sts.features.flags.rules import RULES
from cnrc_sts.review.project import Project
from cnrc_sts.scoring.reasons import shortened

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_TEXT_WIDTH = 300
_NAME_END = re.compile("[,: ]")
_LINE = re.compile(r", line (\d+)")


def github_commands(summary: CheckSummary, project: Project) -> Iterator[str]:
    """A workflow command for each file that could not be checked, and for each finding."""
    for failure in summary["failures"]:
        file, line = _place_of(failure)
        place = {"file": project.relative(file), "line": line} if file else {}
        yield _command("error", place | {"title": "cnrc-sts: not checked"}, failure)
    for finding in summary["findings"]:
        properties = {
            "file": project.relative(finding["file"]),
            "line": max(finding["line"], 1),
            "title": f"{finding['flag']}: {label_of(finding)}",
        }
        yield _command(finding["severity"], properties, _message(finding))


def _command(name: str, properties: dict[str, Any], message: str) -> str:
    """Escaped, so that no text can end the command or start another."""
    listed = ",".join(f"{key}={_escaped(str(value), ':,')}" for key, value in properties.items())
    return f"::{name} {listed}::{_escaped(message)}"


def _escaped(text: str, signs: str = "") -> str:
    return re.sub(f"[%\r\n{signs}]", lambda match: f"%{ord(match[0]):02X}", text)


def sarif_log(summary: CheckSummary, project: Project) -> dict[str, Any]:
    """The findings as a SARIF log. A file that could not be checked is a notification of its run."""
    rules = [
        {"id": flag, "shortDescription": {"text": f"{rule.meaning.capitalize()}."}}
        for flag, rule in RULES.items()
    ]
    results = [
        {
            "ruleId": finding["flag"],
            "ruleIndex": list(RULES).index(finding["flag"]),
            "level": finding["severity"],
            "message": _sarif_message(f"{label_of(finding)}: {_message(finding)}"),
            "locations": [_location(project.relative(finding["file"]), finding["line"])],
        }
        for finding in summary["findings"]
    ]
    notifications = []
    for failure in summary["failures"]:
        file, line = _place_of(failure)
        locations = [_location(project.relative(file), line)] if file else []
        notifications.append({"level": "error", "message": _sarif_message(failure), "locations": locations})
    run = {
        "tool": {"driver": {"name": "cnrc-sts", "version": VERSION, "rules": rules}},
        "invocations": [
            {"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}
        ],
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _location(file: str, line: int) -> dict[str, Any]:
    uri = quote(os.fsencode(file))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": max(line, 1)}}}


def _sarif_message(text: str) -> dict[str, str]:
    """SARIF reads {0} as an argument and [words](address) as a link, unless they are escaped."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", re.sub("[{}]", r"\g<0>\g<0>", text))}


def _message(finding: PlacedFinding) -> str:
    what = ": ".join(filter(None, [RULES[finding["flag"]].meaning.capitalize(), detail_of(finding)]))
    return "\n".join([what, *(shortened(text, _TEXT_WIDTH) for text in finding["texts"] if text.strip())])


def _place_of(failure: str) -> tuple[str | None, int]:
    """The file that an error begins with, and the line that it names."""
    starts = (failure[: end.start()] for end in _NAME_END.finditer(failure))
    line = _LINE.search(failure)
    return next(filter(os.path.isfile, starts), None), int(line[1]) if line else 1
