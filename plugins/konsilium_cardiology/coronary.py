"""The four hospitals of the UCI heart disease study, without the later tests that three of them lack."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from konsilium import CohortSource

if TYPE_CHECKING:
    import polars as pl

HOSPITAL_FILES = {
    "Cleveland": "cardiology/processed.cleveland.data",
    "Budapest": "cardiology/processed.hungarian.data",
    "Switzerland": "cardiology/processed.switzerland.data",
    "Long Beach": "cardiology/processed.va.data",
}
COLUMNS = "age sex cp trestbps chol fbs restecg thalach exang oldpeak slope ca thal num"
CHOLESTEROL_MG_DL_PER_MMOL_L = 38.67


def read_hospitals(folder: Path) -> pl.DataFrame:
    import polars as pl

    def options(column: str, *ids: str, first: int = 0) -> pl.Expr:
        return pl.col(column).cast(pl.Int64).replace_strict(dict(enumerate(ids, first)))

    schema = dict.fromkeys(COLUMNS.split(), pl.Float64)
    return pl.concat(
        pl.read_csv(folder / file, has_header=False, schema=schema, null_values="?").select(
            hospital=pl.lit(hospital),
            age="age",
            sex=options("sex", "female", "male"),
            chest_pain=options("cp", "typical", "atypical", "non_anginal", "none", first=1),
            # In these two columns a zero is a gap.
            systolic_bp=pl.col("trestbps").replace(0, None),
            total_cholesterol=pl.col("chol").replace(0, None) / CHOLESTEROL_MG_DL_PER_MMOL_L,
            high_glucose=pl.col("fbs") == 1,
            resting_ecg=options("restecg", "normal", "st_t_change", "hypertrophy"),
            peak_heart_rate="thalach",
            exercise_angina=pl.col("exang") == 1,
            st_depression="oldpeak",
            stenosis=pl.col("num") > 0,
        )
        for hospital, file in HOSPITAL_FILES.items()
    )


HOSPITALS = CohortSource(
    "coronary", dict.fromkeys(HOSPITAL_FILES.values(), "https://doi.org/10.24432/C52P4X"), read_hospitals
)
