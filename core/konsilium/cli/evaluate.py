"""`konsilium evaluate`."""

import shutil
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from konsilium.cli.arguments import CohortOption, EncodingOption, JsonOption, KnowledgeArgument, SheetOption
from konsilium.cli.output import complain, print_json, progress_bar, tell


def command(
    kb: KnowledgeArgument,
    cohort: CohortOption = None,
    as_json: JsonOption = False,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="An .html file to write.")] = None,
    by: Annotated[
        list[str] | None, typer.Option(metavar="QUESTION", help="Validate by this question's answers too.")
    ] = None,
    replay: Annotated[int, typer.Option(min=0, help="How many of the cohort's interviews to replay.")] = 200,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Show the stored validation, or validate on another cohort."""
    from konsilium.consultation.loading import load
    from konsilium.evaluation.evaluate import evaluate
    from konsilium.evaluation.summary import summary_lines

    model = load(kb)
    with progress_bar() as progress:
        evaluation = evaluate(
            model,
            cohort,
            by=by or (),
            report=report,
            sheet=sheet,
            encoding=encoding,
            replay=replay,
            progress=progress,
        )
    for note in evaluation.notes:
        complain(f"Note: {note}")
    if as_json:
        print_json(evaluation.model_dump(mode="json"))
        return
    tell(f"{model.knowledge}. In brackets: 95% confidence intervals.")
    for findings in (evaluation, *evaluation.other_cohorts):
        tell()
        for line in summary_lines(model.knowledge, findings, whole=bool(by)):
            tell(_wrapped(line))
    tell(
        f"\nThe report is in {report}."
        if report
        else "\nFor plots and all figures, add `--report report.html`."
    )


def _wrapped(line: str) -> str:
    width = shutil.get_terminal_size().columns
    return textwrap.fill(line, width, subsequent_indent="    ") if sys.stdout.isatty() else line
