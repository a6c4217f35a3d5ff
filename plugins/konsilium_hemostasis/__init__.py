"""The hemostasis module: thrombosis and bleeding, and judging a network at a significance level."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from konsilium import hookimpl
from konsilium_knowledge import folders

if TYPE_CHECKING:
    from konsilium import CohortSource, Evaluator


@hookimpl
def konsilium_knowledge_bases() -> list[Path]:
    return folders("hemostasis")


@hookimpl
def konsilium_evaluators() -> list[type[Evaluator]]:
    from konsilium_hemostasis.significance import SignificanceEvaluator

    return [SignificanceEvaluator]


@hookimpl
def konsilium_cohorts() -> list[CohortSource]:
    from konsilium_hemostasis import cohorts

    return [cohorts.STROKE_TRIAL, cohorts.COVID]
