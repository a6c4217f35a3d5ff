"""Fisher's linear discriminant as a solver. The core adds range checks, calibration and unknown answers."""

from dataclasses import dataclass

import numpy as np
from pydantic import Field

from konsilium import Floats, Graph, KnowledgeBase, Problem, Section, Solver, Tensor


class DiscriminantSolver(Solver):
    kind = "discriminant"

    # A field is an option in knowledge.yaml: `solver: {kind: discriminant, shrinkage: 0.5}`.
    shrinkage: float = Field(0.1, gt=0, description="Added to each feature's variance.")

    def check(self, knowledge: KnowledgeBase) -> None:
        if any(outcome.type != "yes_no" for outcome in knowledge.outcomes):
            raise ValueError("the discriminant takes only yes/no outcomes. Choose another solver.")

    def fit(self, problem: Problem) -> "Discriminants":
        # One member for each fold, so that every row has a member that never saw it.
        folds = range(problem.folds.max() + 1)
        members = [self._member(problem, problem.folds != fold) for fold in folds]
        weights, biases = (np.array(part).T for part in zip(*members, strict=True))
        scores = problem.expected_features @ weights + biases
        return Discriminants(weights, biases, np.take_along_axis(scores, problem.folds[:, None], axis=1))

    def _member(self, problem: Problem, rows: np.ndarray) -> tuple[Floats, float]:
        features, classes = problem.expected_features[rows].astype(float), problem.target[rows].astype(int)
        # One extra patient at the overall mean keeps a fold with no events defined.
        counts = np.bincount(classes, minlength=2) + 1
        means = (np.eye(2)[classes].T @ features + features.mean(axis=0)) / counts[:, None]
        within = features - means[classes]
        covariance = within.T @ within / len(within) + self.shrinkage * np.eye(within.shape[1])
        weights = np.linalg.solve(covariance, means[1] - means[0])
        return weights, np.log(counts[1] / counts[0]) - weights @ means.mean(axis=0)


@dataclass(frozen=True)
class Discriminants:
    weights: Floats
    """[features, members]"""
    biases: Floats
    held_out: Floats
    """[rows, 1]: log odds."""

    def scores(self, features: Floats) -> Floats:
        return (features @ self.weights + self.biases)[:, :, None]

    def build(self, graph: Graph, features: Tensor) -> Tensor:
        return graph.linear(features, self.weights, self.biases)

    def describe(self) -> list[Section]:
        return []
