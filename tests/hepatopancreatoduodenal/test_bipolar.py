import numpy as np
import polars as pl
import pytest

import konsilium
from konsilium_hepatopancreatoduodenal.trace import trace
from support import trained

FORM = """\
id: form
title: A simulated interview
questions:
  - {id: age, type: number, range: [0, 120]}
  - {id: stress, type: yes_no}
  - {id: severity, type: choice, ordered: true, options: [mild, moderate, severe]}
  - {id: work, type: choice, options: [working, retired, idle]}
  - {id: town, type: choice, options: [north, south, west]}
  - {id: constant, type: number, range: [0, 9]}
outcomes:
  - {id: ulcer, type: yes_no, threshold: [0.35, 0.65]}
  - {id: stay, type: number}
encoder: {kind: bipolar, points: {work: {idle: 1, working: -1, retired: 0.25}}}
solver: perceptron
advisors: [trace]
"""


def interviews():
    """Ages have a mean of 40, and reach 30 above it. Stays have a mean of 4, and reach 4 above it."""
    random = np.random.default_rng(0)
    age, stress = np.tile([20, 30, 40, 70], 100), np.repeat([False, True], 200)
    return pl.DataFrame(
        {
            "age": age,
            "stress": stress,
            "severity": random.choice(["mild", "moderate", "severe"], 400),
            "work": random.choice(["working", "retired", "idle"], 400),
            "town": random.choice(["north", "south", "west"], 400),
            "constant": np.full(400, 5),
            "ulcer": stress & (np.arange(400) // 4 % 2 == 0),
            "stay": age / 10 + np.tile(np.repeat([-1, 1], 8), 25),
        }
    )


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("form"), FORM, interviews())


def test_answers_take_the_papers_codes_and_unknown_is_zero(model):
    answers = np.array([[70, 1, 2, 1, 0, 5], [25, 0, 1, 0, 2, 8], [np.nan] * 6])
    expected = [[1, 1, 1, 0.25, 1, -1, -1, 0], [-0.5, -1, 0, -1, -1, -1, 1, 0], [0] * 8]
    assert model.inspect("bipolar", answers) == pytest.approx(np.array(expected), abs=1e-6)


def test_the_trace_follows_one_patient(model):
    answers = {"age": 30, "stress": True, "severity": "mild", "work": "idle", "town": "west"}
    consultation = model.consult(answers)
    assert trace(model, consultation) in consultation.advice
    inputs, outputs = trace(model, consultation, actual={"ulcer": True, "stay": 3.0}).blocks
    assert inputs.rows[:2] == [["age", "30", "-0.33"], ["stress", "yes", "+1.00"]]
    assert inputs.rows[-1] == ["constant", "—", "0"]
    ulcer, stay = outputs.rows
    assert abs(float(ulcer[1])) < 0.3 and ulcer[2].endswith("in the dead zone") and ulcer[3] == "yes"
    assert float(stay[1]) == pytest.approx((3 - 4) / 4, abs=0.05)
    assert float(stay[2]) == pytest.approx(3, abs=0.15)


def test_the_dead_zone_withholds_a_verdict(model):
    verdicts = [model.consult({"stress": stress}).outcomes["ulcer"].verdict for stress in (True, False)]
    assert verdicts == ["undecided", "below"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("idle: 1, ", "", "one point for each option of 'work'"),
        ("points: {work", "points: {age", "no choice question 'age'"),
        ("idle: 1,", "idle: 2,", "less than or equal to 1"),
        (FORM.splitlines()[-3], "", "Set `encoder: bipolar`"),
    ],
)
def test_faulty_options_are_refused(tmp_path, old, new, message):
    with pytest.raises(konsilium.KnowledgeError, match=message):
        trained(tmp_path, FORM.replace(old, new), interviews())
