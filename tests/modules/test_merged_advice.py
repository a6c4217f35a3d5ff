"""The papers' advisors say of a merged file what they say of its parts."""

import konsilium
from support import CLINIC, clinic_table, run_cli, trained

QUESTIONS, OUTCOMES = CLINIC.split("outcomes:\n")
PATIENT = {"age": 70, "smoker": False, "cholesterol": 6, "pain": "dull", "noise": 40}


def merged(folder, method, tables):
    parts = {}
    for name, table in zip(("died", "stay"), tables, strict=True):
        (line,) = [line for line in OUTCOMES.splitlines() if f"id: {name}," in line]
        text = f"{QUESTIONS.replace('id: clinic', f'id: {name}')}outcomes:\n{line}\n{method}"
        parts[name] = trained(folder / name, text, table)
    finished = run_cli("merge", folder / "died", folder / "stay", "-o", folder / "all.onnx")
    assert finished.returncode == 0, finished.stderr
    return konsilium.load(folder / "all.onnx"), parts


def blocks(model, focus, kind):
    (section,) = [one for one in model.consult(PATIENT, focus=focus).advice if one.id == kind]
    return section.blocks


def test_each_outcome_keeps_its_sensitivity_chart(tmp_path):
    tables = clinic_table(200), clinic_table(200, seed=1)
    whole, parts = merged(tmp_path, "solver: polynomial\nadvisors: [sensitivity]", tables)
    for name, part in parts.items():
        assert blocks(whole, name, "sensitivity") == blocks(part, name, "sensitivity")


def test_each_outcome_keeps_its_trace(tmp_path):
    tables = [clinic_table(200)] * 2
    whole, parts = merged(tmp_path, "encoder: bipolar\nsolver: perceptron\nadvisors: [trace]", tables)
    for name, part in parts.items():
        (inputs, outputs), (own_inputs, own_outputs) = (blocks(one, name, "trace") for one in (whole, part))
        assert own_outputs.rows[0] in outputs.rows
        assert inputs == own_inputs
