"""The core's own parts, registered as any plugin's are."""

from __future__ import annotations

from typing import TYPE_CHECKING

from konsilium.hooks import hookimpl

if TYPE_CHECKING:
    from konsilium.interfaces import Advisor, Encoder, Evaluator, Solver


@hookimpl
def konsilium_encoders() -> list[type[Encoder]]:
    from konsilium.network.robust import RobustEncoder

    return [RobustEncoder]


@hookimpl
def konsilium_solvers() -> list[type[Solver]]:
    from konsilium.graph.formula import FormulaSolver
    from konsilium.network.solvers import EnsembleSolver, LogisticSolver

    return [EnsembleSolver, LogisticSolver, FormulaSolver]


@hookimpl
def konsilium_advisors() -> list[type[Advisor]]:
    from konsilium.advisors.explanation import ExplanationAdvisor
    from konsilium.advisors.recommendation import RecommendationAdvisor
    from konsilium.advisors.rules import RulesAdvisor
    from konsilium.advisors.what_if import WhatIfAdvisor

    return [ExplanationAdvisor, WhatIfAdvisor, RulesAdvisor, RecommendationAdvisor]


@hookimpl
def konsilium_evaluators() -> list[type[Evaluator]]:
    from konsilium.evaluation.evaluators import BUILT_IN

    return BUILT_IN
