"""`konsilium` with no command."""

import typer

from konsilium.cli.arguments import LanguageOption


def command(context: typer.Context, lang: LanguageOption = None) -> None:
    """A medical expert-system shell. With no command, opens the list of knowledge bases."""
