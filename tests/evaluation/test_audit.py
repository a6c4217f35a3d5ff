import json

import numpy as np
import polars as pl
import pytest

import konsilium
from support import clinic_table, run_cli, write_knowledge


def with_planted_errors(rows):
    """The living patient least at risk recorded as dead, and one outcome left blank."""
    table = clinic_table(rows)
    planted = int(np.argmin(table["true_risk"].to_numpy() + table["died"].to_numpy()))
    blank = (planted + 1) % rows
    return (
        table.with_columns(table["died"].scatter(planted, True).scatter(blank, None)),
        planted + 1,
        blank + 1,
    )


@pytest.mark.parametrize(
    ("rows", "method"), [(90, "auto"), (300, "auto"), (300, "influence"), (90, "held-out")]
)
def test_a_planted_error_is_among_the_first(tmp_path, rows, method):
    table, planted, blank = with_planted_errors(rows)
    suspects = konsilium.audit(write_knowledge(tmp_path), table, method=method)
    assert sorted(suspect.row for suspect in suspects) == list(range(1, rows + 1))
    assert [one.score for one in suspects] == sorted((one.score for one in suspects), reverse=True)
    [found] = [suspect for suspect in suspects[:3] if suspect.row == planted]
    assert found.recorded is True
    assert found.expected < 0.15
    assert (suspects[-1].row, suspects[-1].recorded) == (blank, None)


def test_what_is_expected_of_a_record_does_not_come_from_the_record(tmp_path):
    table = clinic_table(60)
    expected = []
    for stay in (table["stay"][0], table["stay"][0] + 12):
        changed = table.with_columns(table["stay"].scatter(0, stay))
        suspects = konsilium.audit(write_knowledge(tmp_path), changed, outcome="stay")
        expected += [suspect.expected for suspect in suspects if suspect.row == 1]
    assert suspects[0].row == 1
    assert expected[1] == pytest.approx(expected[0], abs=1)


def test_the_command_shows_classes_and_changes_no_file(tmp_path):
    file = tmp_path / "patients.csv"
    clinic_table(120).write_csv(file)
    before = file.read_bytes()
    arguments = ["audit", write_knowledge(tmp_path / "clinic"), "--cohort", file, "--outcome", "grade"]
    first = json.loads(run_cli(*arguments, "--json").stdout)[0]
    assert first["recorded"] == pl.read_csv(file)["grade"][first["row"] - 1]
    assert first["expected"][first["recorded"]] < 0.2
    assert f"{first['row']:>7}  {first['score']:>6.2f}  {first['recorded']}" in run_cli(*arguments).stdout
    assert file.read_bytes() == before
