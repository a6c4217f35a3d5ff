"""The cardiology module: infarction, coronary disease, SCORE2, and forecasts corrected by the SCORE scale."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from konsilium import hookimpl
from konsilium_knowledge import folders

if TYPE_CHECKING:
    from konsilium import Advisor, CohortSource


@hookimpl
def konsilium_knowledge_bases() -> list[Path]:
    return folders("cardiology")


@hookimpl
def konsilium_advisors() -> list[type[Advisor]]:
    from konsilium_cardiology.forecast import ScoreForecast

    return [ScoreForecast]


@hookimpl
def konsilium_cohorts() -> list[CohortSource]:
    from konsilium_cardiology import coronary, infarction

    return [infarction.ADMISSIONS, infarction.COURSE, coronary.HOSPITALS]
