"""The default solver, and the regression that is always shown beside it."""

from typing import Annotated, ClassVar

from pydantic import Field

from konsilium.interfaces import Fit, Problem, Solver
from konsilium.network.networks import Architecture
from konsilium.network.trainer import Penalty, Schedule
from konsilium.network.tuning import Tuner

K = dict(
    lin=[
        (4, 0, 100),
        (16, 0, 100),
        (64, 0, 100),
        (256, 0, 30),
        (1, 0, 1),
        (8, 0, 3),
        (32, 0, 3),
        (0.5, 1, 10),
        (1, 3, 10),
        (1, 8, 10),
        (2, 18, 5),
    ],
    lin_steps=50,
    lin_rate=0.15,
    lin_batch=1024,
    lin_epochs=4,
    net=[(0.5, 0), (3, 0)],
    steps=80,
    rate=0.06,
    batch=256,
    epochs=4,
    hidden=(12,),
    act="tanh",
    net_bends=2,
)


class LogisticSolver(Solver):
    """Ridge regression, logistic or linear, on each question's straight-line effect."""

    kind: ClassVar[str] = "logistic"
    penalty: float | None = Field(None, gt=0, description="The ridge strength. By default it is tuned.")

    def fit(self, problem: Problem) -> Fit:
        tuner = Tuner(problem)
        ridges = [self.penalty] if self.penalty else [0.1 * 3.0**power for power in range(9)]
        penalties = [Penalty(ridge=ridge, bends=1e7 / ridge) for ridge in ridges]
        candidates = tuner.train(
            Architecture(), penalties, Schedule(steps=150, rate=0.2, batch=1024, epochs=8)
        )
        return tuner.blend([min(candidates, key=lambda candidate: candidate.loss)])


class EnsembleSolver(Solver):
    """Penalised additive models, and small networks grown from the best of them, blended."""

    kind: ClassVar[str] = "ensemble"
    hidden: list[Annotated[int, Field(ge=1, le=128)]] | None = Field(None, min_length=1, max_length=4)
    miss_weight: float = Field(
        1, gt=0.01, lt=100, description="The asymmetric loss: the cost of falling short."
    )

    def fit(self, problem: Problem) -> Fit:
        tuner = Tuner(problem, self.miss_weight)
        penalties = [Penalty(ridge=r, lasso=l, bends=b) for r, l, b in K["lin"]]
        additive = tuner.train(
            Architecture(),
            penalties,
            Schedule(K["lin_steps"], K["lin_rate"], K["lin_batch"], K["lin_epochs"]),
        )
        best = min(additive, key=lambda candidate: candidate.loss)
        penalties = [
            Penalty(best.penalty.ridge, h, best.penalty.lasso * K.get("keep_lasso", 0.5) + l, K["net_bends"])
            for h, l in K["net"]
        ]
        architecture = Architecture(tuple(self.hidden or K["hidden"]), activation=K["act"])
        networks = tuner.train(
            architecture, penalties, Schedule(K["steps"], K["rate"], K["batch"], K["epochs"]), best
        )
        return tuner.blend(additive + networks)
