import argparse
import textwrap

from cnrc_sts.base.storage import check_output_file
from cnrc_sts.cli import options
from cnrc_sts.formats.options import LanguageOptions
from cnrc_sts.review.pages import frame_rows, write_page
from cnrc_sts.scoring.explanation import Explanation
from cnrc_sts.scoring.reasons import side_by_side


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_texts(parser)
    options.add_json(parser)
    parser.add_argument("--html", metavar="FILE", help="also write the explanation as a page")
    options.add_group(parser, LanguageOptions)
    options.add_model(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.html:
        check_output_file(arguments.html)
    model = options.load_model(arguments)
    explanation = model.explain(
        arguments.first, arguments.second, **options.given(arguments, LanguageOptions)
    )
    if arguments.html:
        write_page(arguments.html, "explanation.html", explanation=explanation)
    if arguments.json:
        options.print_json(explanation)
    else:
        _print(explanation)


def _print(explanation: Explanation) -> None:
    print(f"{explanation['score']:.4f} of 5 ({explanation['meaning']})")
    if "risk" in explanation:
        print(f"Risk of a serious error: {explanation['risk']:.0%}")
    for reason in explanation["reasons"]:
        print(textwrap.fill(reason, 100, initial_indent="- ", subsequent_indent="  "))
    print("\nDetails\n")
    for side in explanation["sides"]:
        _paragraph(side["language"], side["text"])
        if side["translation"]:
            _paragraph("translated", side["translation"])
    for flag in explanation["flags"]:
        _paragraph("flag", f"{flag['name']}: {side_by_side(flag['words'])}")
    if not explanation["features"]:
        return
    _paragraph("aligned", "  ".join("=".join(link["words"]) for link in explanation["aligned"]))
    _paragraph(
        "unaligned", " / ".join(" ".join(side["unaligned"]) or "(none)" for side in explanation["sides"])
    )
    print()
    rows: list[tuple[str, float | None, float]] = [
        ("an average training pair", None, explanation["baseline"])
    ]
    rows += [
        (feature["name"], feature["value"], feature["contribution"]) for feature in explanation["features"]
    ]
    rows += [("sum", None, explanation["linear_score"]), ("on the 0-5 scale", None, explanation["score"])]
    options.print_table(rows, ["feature", "value", "points"], ".3f")
    for frame in frame_rows(explanation):
        print()
        shortened = [[textwrap.shorten(cell, 45) for cell in row] for row in frame]
        options.print_table(shortened, ["role", *(side["language"] for side in explanation["sides"])])


def _paragraph(label: str, text: str) -> None:
    print(textwrap.fill(text or "(none)", 100, initial_indent=f"{label:<11}", subsequent_indent=" " * 11))
