import hashlib
import json
import shutil

import numpy as np
import onnx
import pytest

import konsilium
from konsilium import KonsiliumError
from konsilium.deploy.vectors import agree
from support import CLINIC, clinic_table, run_cli, write_knowledge


@pytest.fixture
def folder(clinic_folder, tmp_path):
    return shutil.copytree(clinic_folder, tmp_path / "clinic")


def test_the_file_needs_nothing_else(folder, clinic, tmp_path):
    file = tmp_path / "out.onnx"
    assert run_cli("export", folder, "-o", file).returncode == 0
    shutil.rmtree(folder)
    beside = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
    file.with_suffix(".json").unlink()
    assert konsilium.load(file).consult({"age": 70}) == clinic.consult({"age": 70})
    inside = json.loads({one.key: one.value for one in onnx.load(file).metadata_props}["konsilium"])
    assert inside.items() <= beside.items()
    assert beside["export"]["sha256"] == hashlib.sha256(file.read_bytes()).hexdigest()
    assert beside["outcomes"][0]["threshold"] == pytest.approx(clinic_table()["died"].mean())
    assert [path.name for path in tmp_path.iterdir()] == ["out.onnx"]


def test_edited_wording_and_thresholds_are_carried(folder, tmp_path):
    write_knowledge(
        folder, CLINIC.replace("Shoe size", "Boots").replace("Смерть},", "Смерть}, threshold: 0.07,")
    )
    model = konsilium.load(konsilium.export(folder, tmp_path / "out.onnx")[0])
    assert (model.knowledge.question("noise").text, model.threshold("died")) == ("Boots", (0.07, 0.07))


def test_vectors_cover_gaps_options_and_invalid_rows(clinic, tmp_path):
    file = konsilium.export(clinic, tmp_path / "out.onnx", vectors=True)[2]
    cases = json.loads(file.read_text())["cases"]
    answers = np.array([case["answers"] for case in cases], float)
    died = np.array([case["outputs"]["died"] for case in cases], float)
    invalid = np.array([case["purpose"] == "an invalid answer" for case in cases])
    assert agree(died, clinic.run(answers)["died"])
    assert invalid.any() and (np.isnan(died[:, 0]) == invalid).all()
    assert {0, 1, 2} <= set(answers[~invalid, 4]) and np.isnan(answers).any(axis=0).all()
    patients = set(clinic_table().select("age", "cholesterol", "noise").rows())
    assert not patients & {tuple(row) for row in answers[:, [0, 3, 5]].tolist()}


def test_vectors_of_a_score_mostly_have_results(tmp_path):
    cases = json.loads(konsilium.export("score2", tmp_path / "out.onnx", vectors=True)[2].read_text())[
        "cases"
    ]
    assert sum(case["outputs"]["cvd_10y"] != [None] for case in cases) >= 32


def test_the_card_names_the_contract_and_keeps_text_as_text(folder, tmp_path):
    write_knowledge(folder, CLINIC.replace("Shoe size", '"<b>a|b</b> [x](y)"'))
    card = konsilium.export(folder, tmp_path / "out.onnx", card=True)[2].read_text(encoding="utf-8")
    for fact in ("Simulated patients", "not validated", "0 = none, 1 = dull, 2 = sharp", "1 to 20 mmol/L"):
        assert fact in card
    assert r"| \<b>a\|b\</b> \[x\](y) |" in card


def test_a_second_export_leaves_nothing_of_the_first(clinic, tmp_path):
    first = konsilium.export(clinic, tmp_path / "out.onnx", vectors=True, card=True)
    assert konsilium.export("wells-pe", tmp_path / "out.onnx") == first
    assert not any(b"cholesterol" in file.read_bytes() for file in first)


@pytest.mark.parametrize(
    "output",
    ["clinic/solver.onnx", "clinic/knowledge.yaml", "link.onnx", "patient.onnx", "other.onnx", "no/a.onnx"],
)
def test_other_files_are_never_replaced(output, folder, tmp_path):
    (tmp_path / "link.onnx").symlink_to(folder / "solver.onnx")
    (tmp_path / "patient.json").write_text('{"age": 67}')
    (tmp_path / "other.onnx").write_text("another tool's")

    def everything():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    before = everything()
    with pytest.raises(KonsiliumError, match=output.split(".")[0]):
        konsilium.export(folder, tmp_path / output)
    assert everything() == before


def test_an_exported_file_is_not_its_own_output(clinic, tmp_path):
    file = konsilium.export(clinic, tmp_path / "out.onnx")[0]
    with pytest.raises(KonsiliumError, match="being read"):
        konsilium.export(file, file)
