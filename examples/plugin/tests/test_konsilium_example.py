import numpy as np
import polars as pl
from konsilium_example.discriminant import DiscriminantSolver

import konsilium
from konsilium.testing import check_knowledge_base, check_solver

KNOWLEDGE = """\
id: simulated
title: Simulated patients
questions: [{id: marker, type: number, range: [-10, 10]}]
outcomes: [{id: ill, type: yes_no}]
solver: {kind: discriminant, shrinkage: 0.05}
"""


def test_the_disease_conforms():
    check_knowledge_base("qsofa")


def test_the_solver_conforms():
    check_solver(DiscriminantSolver())


def test_a_knowledge_base_can_name_the_solver(tmp_path):
    # Two equal normal groups with means -1 and 1 have the log odds 2 * marker.
    ill = np.arange(4000) % 2 == 0
    table = pl.DataFrame({"marker": np.random.default_rng(0).normal(2 * ill - 1), "ill": ill})
    (tmp_path / "knowledge.yaml").write_text(KNOWLEDGE)
    model = konsilium.train(tmp_path, cohort=table, validate=False)
    markers = np.linspace(-3, 3, 25)
    risks = model.predict(pl.DataFrame({"marker": markers}))["ill"].to_numpy()
    assert np.abs(risks - 1 / (1 + np.exp(-2 * markers))).mean() < 0.05
