"""Colorectal surgery: the polynomial network of Mishin, Arzamastsev and Zenkova (2012)."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from konsilium import hookimpl
from konsilium_knowledge import folders

if TYPE_CHECKING:
    from konsilium import Advisor, CohortSource, Solver


@hookimpl
def konsilium_knowledge_bases() -> list[Path]:
    return folders("colorectal")


@hookimpl
def konsilium_solvers() -> list[type[Solver]]:
    from konsilium_colorectal.polynomial import PolynomialSolver

    return [PolynomialSolver]


@hookimpl
def konsilium_advisors() -> list[type[Advisor]]:
    from konsilium_colorectal.sensitivity import SensitivityAdvisor

    return [SensitivityAdvisor]


@hookimpl
def konsilium_cohorts() -> list[CohortSource]:
    from konsilium_colorectal.cohorts import COLON_CANCER

    return [COLON_CANCER]
