"""A worked plugin: the knowledge base `qsofa`, and the solver `discriminant` for any knowledge base."""

from pathlib import Path

from konsilium import hookimpl


@hookimpl
def konsilium_knowledge_bases():
    return [Path(__file__).parent / "knowledge" / "qsofa"]


@hookimpl
def konsilium_solvers():
    # Imported here, so that listing knowledge bases does not pay for it.
    from konsilium_example.discriminant import DiscriminantSolver

    return [DiscriminantSolver]
