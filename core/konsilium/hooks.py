"""What a plugin can provide. Each hook returns a list; import heavy modules inside the hook."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from konsilium.interfaces import Advisor, CohortSource, Encoder, Evaluator, Extractor, Solver

GROUP = "konsilium"

hookspec = pluggy.HookspecMarker(GROUP)
hookimpl = pluggy.HookimplMarker(GROUP)


@hookspec
def konsilium_knowledge_bases() -> list[Path]:
    """Folders that each hold a knowledge.yaml. A folder's name is the knowledge base's id."""
    raise NotImplementedError


@hookspec
def konsilium_encoders() -> list[type[Encoder]]:
    """Ways to turn answers into features."""
    raise NotImplementedError


@hookspec
def konsilium_solvers() -> list[type[Solver]]:
    """Ways to turn features into outcomes."""
    raise NotImplementedError


@hookspec
def konsilium_evaluators() -> list[type[Evaluator]]:
    """Ways to judge held-out predictions."""
    raise NotImplementedError


@hookspec
def konsilium_advisors() -> list[type[Advisor]]:
    """Ways to advise on one consultation."""
    raise NotImplementedError


@hookspec
def konsilium_extractors() -> list[type[Extractor]]:
    """Ways to turn a file, such as a recording, into the answers to number questions."""
    raise NotImplementedError


@hookspec
def konsilium_cohorts() -> list[CohortSource]:
    """How published files become the tables that the plugin's knowledge bases are trained on."""
    raise NotImplementedError
