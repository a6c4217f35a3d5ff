"""Patients whom a shipped knowledge base must not quietly reassure."""

from functools import cache

import pytest

import konsilium

load = cache(konsilium.load)

LIVER = {"sex": "male", "ast": 25, "ggt": 30, "bilirubin": 10, "albumin": 43, "cholinesterase": 8}
NORMAL_TEST = {"age": 40, "sex": "female", "chest_pain": "non_anginal", "exercise_angina": False}
DIC = {"underlying_disorder": True, "fibrin_marker": "normal", "prothrombin_delay": "under_3s"}
WELLS = dict.fromkeys(
    ["dvt_signs", "immobile_or_surgery", "earlier_thrombosis", "haemoptysis", "cancer"], False
)


@pytest.mark.parametrize(
    ("name", "usual", "change"),
    [
        ("liver-grade", LIVER, {"bilirubin": 400}),
        ("liver-grade", LIVER, {"albumin": 15}),
        ("liver-grade", LIVER, {"ggt": 900}),
        ("liver-grade", LIVER, {"ast": 80, "cholinesterase": 2}),
        ("covid-coagulation", {"age": 90, "prothrombin_time": 13}, {"prothrombin_time": 10}),
    ],
)
def test_a_pattern_that_the_model_would_misread_gets_no_number(name, usual, change):
    (before,), (after,) = (load(name).consult(one).outcomes.values() for one in (usual, usual | change))
    assert before.status == "ok"
    assert (after.status, after.value) == ("outside_population", None)


@pytest.mark.parametrize(
    ("name", "usual", "change"),
    [
        ("infarction", {"age": 45}, {"pulmonary_oedema_on_arrival": True}),
        ("infarction", {"systolic_bp": 95, "diastolic_bp": 60}, {"diastolic_bp": 150}),
        ("coronary", NORMAL_TEST, {"st_depression": 4}),
        ("coronary", NORMAL_TEST, {"st_depression": -2}),
        ("stroke-thrombosis", {"consciousness": "alert"}, {"consciousness": "unconscious"}),
        ("stroke-thrombosis", {"systolic_bp": 160}, {"systolic_bp": 260}),
        ("stroke-thrombosis", {"systolic_bp": 160}, {"systolic_bp": 75}),
        ("covid-coagulation", {"age": 30, "aptt": 38}, {"aptt": 130}),
        ("isth-dic", DIC | {"platelets": 200, "fibrinogen": 3}, {"platelets": 5}),
        ("liver-grade", LIVER, {"creatinine": 900}),
        ("liver-grade", LIVER, {"ast": None, "bilirubin": 400}),
        ("wells-pe", WELLS | {"fast_pulse": True, "embolism_likeliest": None}, {"d_dimer": 5000}),
        ("wells-dvt", {"cancer": True, "other_diagnosis": None}, {"d_dimer": 5000}),
    ],
)
def test_a_dangerous_finding_is_flagged_whatever_the_figure(name, usual, change):
    before, after = (
        [note.tone for note in load(name).consult(one).notices] for one in (usual, usual | change)
    )
    assert "red_flag" in after and "red_flag" not in before


@pytest.mark.parametrize(
    ("name", "answers", "words"),
    [
        ("infarction", {"av_block": "third"}, "already has"),
        ("stroke-thrombosis", {"hours_since_onset": 2}, "Exclude a haemorrhage"),
        ("liver-grade", LIVER | {"bilirubin": 3.5}, "unit of bilirubin"),
        (
            "bisap",
            {
                "age": 30,
                "impaired_mental_status": True,
                "sirs": True,
                "high_urea": False,
                "pleural_effusion": False,
            },
            "does not exclude",
        ),
    ],
)
def test_a_result_that_is_easily_misread_comes_with_advice(name, answers, words):
    (rules,) = [section for section in load(name).consult(answers).advice if section.id == "rules"]
    assert any(words in note.text for note in rules.blocks)


def test_one_chance_in_three_of_stenosis_is_not_called_below():
    answers = {"age": 58, "sex": "male", "chest_pain": "non_anginal", "exercise_angina": False}
    result = (
        load("coronary")
        .consult(answers | {"st_depression": 0.5, "peak_heart_rate": 150})
        .outcomes["stenosis"]
    )
    assert 0.2 < result.value < 0.45 and result.verdict == "undecided"


@pytest.mark.parametrize("change", [{"systolic_bp": 180}, {"total_cholesterol": 8.1}])
def test_a_markedly_raised_factor_is_never_in_the_lowest_band(change):
    answers = {
        "age": 40,
        "sex": "female",
        "region": "low",
        "prior_cvd": False,
        "diabetes": False,
        "smoker": False,
    }
    answers |= {"systolic_bp": 179, "total_cholesterol": 8, "hdl_cholesterol": 2.5}
    before, after = (load("score2").consult(one).outcomes["cvd_10y"] for one in (answers, answers | change))
    assert after.value < 0.025
    assert (before.band, after.band) == ("Low to moderate risk", "High risk")
