"""The published hemostasis tables, cut down to what was known at the start."""

from __future__ import annotations

from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from konsilium import CohortSource

if TYPE_CHECKING:
    import polars as pl

STROKE_FILE = "hemostasis/IST.csv.gz"
COVID_FILE = "hemostasis/time_series_375_prerpocess_en.xlsx"
SURGICAL_FILE = "hemostasis/zhou2026_endometrial_data.xlsx"

DEFICITS = {
    "face_deficit": "RDEF1",
    "arm_deficit": "RDEF2",
    "leg_deficit": "RDEF3",
    "dysphasia": "RDEF4",
    "hemianopia": "RDEF5",
    "visuospatial_disorder": "RDEF6",
    "brainstem_signs": "RDEF7",
    "other_deficit": "RDEF8",
}
SYNDROMES = {
    "TACS": "total_anterior",
    "PACS": "partial_anterior",
    "LACS": "lacunar",
    "POCS": "posterior",
    "OTH": "other",
}
CLOTTING_TESTS = {
    "prothrombin_time": "Prothrombin time",
    "aptt": "Activation of partial thromboplastin time",
    "thrombin_time": "Thrombin time",
    "fibrinogen": "fibrinogen",
}
FIRST_RESULTS = timedelta(hours=48)


def read_stroke_trial(folder: Path) -> pl.DataFrame:
    """What was recorded at randomisation, the allotted treatment, and the events of the first 14 days."""
    import polars as pl

    def options(column: str, **ids: str) -> pl.Expr:
        return pl.col(column).replace_strict(ids)

    # The published file is Latin-1, but only in free-text columns that are not used.
    return pl.read_csv(folder / STROKE_FILE, infer_schema=False, encoding="utf8-lossy").select(
        hours_since_onset=pl.col("RDELAY").cast(pl.Float64),
        age=pl.col("AGE").cast(pl.Float64),
        sex=options("SEX", M="male", F="female"),
        consciousness=options("RCONSC", F="alert", D="drowsy", U="unconscious"),
        systolic_bp=pl.col("RSBP").cast(pl.Float64),
        atrial_fibrillation=pl.col("RATRIAL").replace("", None) == "Y",
        **{name: options(code, Y="present", N="absent", C="untestable") for name, code in DEFICITS.items()},
        syndrome=options("STYPE", **SYNDROMES),
        # The pilot phase wrote H for the dose that the main trial called M.
        heparin=options("RXHEP", N="none", L="low", M="medium", H="medium"),
        aspirin=pl.col("RXASP") == "Y",
        thromboembolism=(pl.col("PE14") == "1") | (pl.col("DVT14") == "1"),
        bleeding=pl.col("NCB14") == "1",
        haemorrhagic_stroke=pl.col("H14") == "1",
        ischaemic_stroke=pl.col("ISC14") == "1",
        death=pl.col("ID14") == "1",
    )


def read_covid(folder: Path) -> pl.DataFrame:
    """Each patient's first results. Later ones would show the patient already dying or recovering."""
    import polars as pl

    tests = {name: pl.col(column) for name, column in CLOTTING_TESTS.items()}
    # Nearly every result above this was recorded as this.
    tests["d_dimer"] = pl.col("D-D dimer").clip(upper_bound=21)
    tests["platelets"] = pl.col("Platelet count").replace(-1, None)
    return (
        pl.read_excel(folder / COVID_FILE, infer_schema_length=None)
        .with_columns(pl.col("PATIENT_ID").forward_fill())
        .filter(pl.col("RE_DATE") - pl.col("Admission time") <= FIRST_RESULTS)
        .sort("PATIENT_ID", "RE_DATE", maintain_order=True)
        .group_by("PATIENT_ID", maintain_order=True)
        .agg(
            age=pl.col("age").first(),
            **{name: results.drop_nulls().first() for name, results in tests.items()},
            death=pl.col("outcome").first() == 1,
        )
        .drop("PATIENT_ID")
        .drop_nulls(list(CLOTTING_TESTS))
    )


def read_surgical(folder: Path) -> pl.DataFrame:
    """Three of the study form's six tests, against thrombosis after surgery. Too small to ship a solver."""
    import polars as pl

    return pl.read_excel(folder / SURGICAL_FILE).select(
        thrombin_time="Thrombin_Time",
        aptt="APTT",
        fibrinogen="Fibrinogen_Level",
        hemostasis=pl.col("Thrombosis").replace_strict({0: "norm", 1: "pathology"}),
    )


STROKE_TRIAL = CohortSource(
    "stroke-thrombosis",
    {STROKE_FILE: "https://doi.org/10.7488/ds/104, as IST_corrected.csv; compress it with gzip"},
    read_stroke_trial,
)
COVID = CohortSource(
    "covid-coagulation", {COVID_FILE: "https://github.com/HAIRLAB/Pre_Surv_COVID_19"}, read_covid
)
