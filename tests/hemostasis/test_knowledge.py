"""The hemostasis cohorts and knowledge bases."""

import numpy as np
import polars as pl
import pytest

import konsilium
from konsilium_hemostasis.cohorts import read_covid, read_stroke_trial, read_surgical

DOSES = ["none", "low", "medium"]
OUTCOMES = ["thromboembolism", "bleeding", "haemorrhagic_stroke", "ischaemic_stroke", "death"]
STROKES = [
    {},
    {"age": 55, "sex": "male", "consciousness": "alert", "syndrome": "lacunar", "aspirin": True},
    {"age": 84, "sex": "female", "consciousness": "drowsy", "leg_deficit": "present", "aspirin": False},
]


@pytest.fixture(scope="module")
def stroke():
    return konsilium.load("stroke-thrombosis")


def test_the_trial_table_has_the_published_rates(cohorts):
    table = read_stroke_trial(cohorts)
    assert len(table) == 19435
    percents = [[1.01, 0.90, 0.42, 2.29], [0.76, 1.97, 0.72, 1.46], [0.43, 7.17, 1.75, 2.08]]
    for dose, expected in zip(DOSES, percents, strict=True):
        rates = table.filter(heparin=dose).select(pl.col(OUTCOMES[:4]).mean() * 100).row(0)
        assert rates == pytest.approx(expected, abs=0.005)


def test_the_small_tables_have_the_published_counts(cohorts):
    covid, surgical = read_covid(cohorts), read_surgical(cohorts)
    assert (len(covid), covid["death"].sum()) == (259, 120)
    assert covid["platelets"].min() > 0
    assert (len(surgical), len(surgical.filter(hemostasis="pathology"))) == (135, 31)


@pytest.mark.parametrize("patient", STROKES)
def test_more_heparin_gives_less_thromboembolism_and_more_bleeding(stroke, patient):
    results = [stroke.consult(patient | {"heparin": dose}, advise=False).outcomes for dose in DOSES]
    for name, sign in (("thromboembolism", -1), ("bleeding", 1), ("haemorrhagic_stroke", 1)):
        assert (sign * np.diff([result[name].value for result in results]) > 0).all()


@pytest.mark.parametrize("patient", STROKES[1:])
def test_all_five_outcomes_stand_side_by_side_for_each_dose(stroke, patient):
    consultation = stroke.consult(patient | {"heparin": "low"})
    tables = [block for section in consultation.advice for block in section.blocks if block.kind == "table"]
    (doses,) = [table for table in tables if "12,500 IU" in table.model_dump_json()]
    cells = [cell for row in doses.rows for cell in row]
    assert sum("%" in cell for cell in cells) == 15
    assert all(result.text in doses.model_dump_json() for result in consultation.outcomes.values())


def simulated_tests(rows=200):
    """Not real patients: pathology lengthens three of the times."""
    random = np.random.default_rng(0)
    ill = random.random(rows) < 0.5
    return pl.DataFrame(
        {
            "clotting_time": random.normal(7, 1, rows) + 2 * ill,
            "recalcification_time": random.normal(60, 6, rows),
            "prothrombin_time": random.normal(13, 1, rows) + 3 * ill,
            "thrombin_time": random.normal(16, 1.5, rows),
            "aptt": random.normal(32, 3, rows) + 9 * ill,
            "fibrinogen": random.normal(3, 0.5, rows),
            "hemostasis": np.where(ill, "патология", "норма"),
        }
    )


def test_the_study_form_trains_a_6_6_2_network_and_judges_it(tmp_path):
    konsilium.new(tmp_path / "study", copy_of="hemostasis-study")
    model = konsilium.train(tmp_path / "study", cohort=simulated_tests(), replay=0)
    blocks = [block for section in model.trained("hemostasis").sections for block in section.blocks]
    (drawing,) = [block for block in blocks if block.kind == "network"]
    assert [np.shape(layer) for layer in drawing.layers] == [(6, 6), (6, 2)]
    assert "informative at α = " in model.report
    for aptt, prothrombin_time, expected in ((31, 12.5, "norm"), (43, 17, "pathology")):
        consultation = model.consult({"aptt": aptt, "prothrombin_time": prothrombin_time})
        assert consultation.outcomes["hemostasis"].likeliest == expected
