import numpy as np
import polars as pl
import pytest

import konsilium
from konsilium_colorectal.cohorts import read_colon_cancer
from support import CLINIC, trained

SURFACE = """\
id: surface
title: A simulated surface
questions:
  - {id: a, type: number, range: [-9, 9]}
  - {id: b, type: number, range: [-9, 9]}
outcomes:
  - {id: y, type: number}
encoder: bipolar
solver: polynomial
"""


@pytest.mark.parametrize(
    ("surface", "neurons"),
    [
        (lambda a, b: a - b, "linear"),
        (lambda a, b: a - b + (a + b) ** 2, "linear + square"),
        (lambda a, b: a**2 + (a - b) ** 3 / 2, "linear + square + cubic"),
    ],
)
def test_it_grows_to_the_degree_of_the_truth(tmp_path, surface, neurons):
    random = np.random.default_rng(0)
    a, b = random.uniform(-1, 1, (2, 800))
    table = pl.DataFrame({"a": a, "b": b, "y": surface(a, b) + random.normal(0, 0.1, 800)})
    model = trained(tmp_path, SURFACE, table)
    growth = model.trained("y").sections[0].blocks[0]
    assert [row[0] for row in growth.rows if row[2] == "yes"] == [neurons]
    new = random.uniform(-1, 1, (200, 2))
    assert np.abs(model.run(new)["y"][:, 0] - surface(*new.T)).mean() < 0.1


def test_sensitivity_has_the_signs_and_sizes_of_the_simulation(tmp_path):
    model = trained(tmp_path, CLINIC + "solver: polynomial\nadvisors: [sensitivity]\n")

    def effects(**options):
        advice = {section.id: section for section in model.consult({"age": 60}, **options).advice}
        return {bar.label: bar.value for bar in advice["sensitivity"].blocks[0].bars}

    stay = effects(focus="stay")
    # A year adds 2 * 0.07 days, age spreads by 12 years, and the stay by about 3.1 days.
    assert stay["Age"] == pytest.approx(2 * 0.07 * 12 / 3.1, abs=0.06)
    assert stay["Pain: sharp"] > 0.25 and stay["Pain: none"] < -0.1
    assert abs(stay["Shoe size"]) < 0.05
    assert effects(focus="grade")["Age"] > 1
    assert next(iter(effects(language="ru"))) == "Возраст"


def test_the_sensitivity_chart_is_refused_for_another_solver(tmp_path):
    with pytest.raises(konsilium.KnowledgeError, match="needs a trained `polynomial`"):
        trained(tmp_path, CLINIC + "advisors: [sensitivity]\n")


def test_the_trial_has_its_published_deaths_by_arm(cohorts):
    arms = read_colon_cancer(cohorts).group_by("treatment").agg(pl.sum("death"), known=pl.count("death"))
    assert sorted(arms.rows()) == [
        ("levamisole", 144, 308),
        ("levamisole_fluorouracil", 111, 298),
        ("observation", 149, 309),
    ]
