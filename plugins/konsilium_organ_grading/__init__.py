"""Grading an organ from a signal: the cascade of Avshalumov and Filaretov."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from konsilium import hookimpl
from konsilium_knowledge import folders

if TYPE_CHECKING:
    from konsilium import CohortSource, Extractor, Solver


@hookimpl
def konsilium_knowledge_bases() -> list[Path]:
    return folders("organ_grading")


@hookimpl
def konsilium_extractors() -> list[type[Extractor]]:
    from konsilium_organ_grading.extractor import SpectrumExtractor

    return [SpectrumExtractor]


@hookimpl
def konsilium_solvers() -> list[type[Solver]]:
    from konsilium_organ_grading.cascade import CascadeSolver

    return [CascadeSolver]


@hookimpl
def konsilium_cohorts() -> list[CohortSource]:
    from konsilium_organ_grading.cohorts import LIVER_GRADE, PULSE_WAVE

    return [LIVER_GRADE, PULSE_WAVE]
