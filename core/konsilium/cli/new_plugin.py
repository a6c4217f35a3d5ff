"""`konsilium new-plugin`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from konsilium.cli.output import tell


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder. It names the plugin.")],
    sources: Annotated[
        list[Path] | None,
        typer.Option("--from", metavar="FOLDER", help="A knowledge base to wrap. By default, a starter."),
    ] = None,
) -> None:
    """Make an installable plugin package from knowledge-base folders, or from a starter."""
    from konsilium.deploy.scaffold import new_plugin

    scaffold = new_plugin(folder, sources or ())
    tell(f"Wrote the plugin '{scaffold.name}' in {folder}.")
    for note in scaffold.notes:
        tell(note)
    place = shlex.quote(str(folder if folder.is_absolute() else f"./{folder}"))
    tell(f"\nNext:\n  pip install -e {place} pytest\n  pytest {place}")
    tell(f"  konsilium consult {scaffold.knowledge_bases[0]}")
