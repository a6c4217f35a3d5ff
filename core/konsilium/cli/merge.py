"""`konsilium merge`."""

from pathlib import Path
from typing import Annotated

import typer

from konsilium.cli.output import complain, tell


def command(
    sources: Annotated[
        list[str], typer.Argument(metavar="KB...", help="Two or more ids, folders or exported .onnx files.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The .onnx file to write.")],
    title: Annotated[str | None, typer.Option(help="By default, the sources' titles joined.")] = None,
) -> None:
    """Join solvers over the same questions into one ONNX file, with each output unchanged."""
    from konsilium.deploy.merging import merge

    model = merge(sources, output, title=title)
    for warning in model.summary.warnings:
        complain(f"Warning: {warning}")
    tell(f"Wrote {output} with the outcomes {', '.join(one.id for one in model.knowledge.outcomes)}.")
