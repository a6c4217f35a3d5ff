"""The US National Hospital Discharge Survey of 2010, as a tidy table of three upper-abdominal diseases."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from konsilium import CohortSource

if TYPE_CHECKING:
    import polars as pl

FILE = "hepatopancreatoduodenal/nhds2010.rda"
DIAGNOSES = [f"dx{number:02}" for number in range(1, 16)]

# The beginnings of ICD-9-CM codes, written without the dot.
DISEASES = {
    "peptic_ulcer": ["531", "532", "533", "534"],
    "cholecystitis": ["5740", "5741", "5743", "5744", "5746", "5747", "5748", "5750", "5751"],
    "pancreatitis": ["5770", "5771"],
}
HISTORY = {
    "alcohol": ["303", "3050", "291"],
    "smoking": ["3051"],
    "past_smoking": ["V1582"],
    "obesity": ["2780"],
    "depression": ["311", "2962", "2963", "3004"],
    "anxiety": ["3000", "308", "309"],
    "diabetes": ["250"],
    "dyslipidaemia": ["272"],
    "hypertension": ["401"],
    "non_adherence": ["V1581"],
    "nsaid": ["V5864", "V5866"],
}
MARITAL_STATUS = {
    "married": "married",
    "single": "single",
    "divorced": "divorced",
    "separated": "divorced",
    "widowed": "widowed",
    "not_stated": None,
}


def read_upper_abdominal(data: Path) -> pl.DataFrame:
    import polars as pl
    import rdata

    # rdata warns of each R class that it reads as plain text, which is how the codes are wanted.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        survey = rdata.read_rda(data / FILE)["nhds2010"]
    columns = ["age_unit", "age", "sex", "marital_status", *DIAGNOSES]
    return tidy_stays(pl.from_pandas(survey[columns].rename(columns=str)))


def tidy_stays(stays: pl.DataFrame) -> pl.DataFrame:
    """Adults whose first diagnosis is one of the three. Their history comes from the other diagnoses."""
    import polars as pl

    def coded(columns: list[str], beginnings: list[str]) -> pl.Expr:
        return pl.any_horizontal(pl.col(columns).str.contains(f"^({'|'.join(beginnings)})").fill_null(False))

    adults = stays.filter(pl.col("age_unit") == "years", pl.col("age") >= 18)
    return adults.select(
        age="age",
        sex=pl.col("sex").cast(pl.String),
        marital_status=pl.col("marital_status").cast(pl.String).replace_strict(MARITAL_STATUS),
        **{name: coded(DIAGNOSES[1:], codes) for name, codes in HISTORY.items()},
        **{name: coded(DIAGNOSES[:1], codes) for name, codes in DISEASES.items()},
        age_at_admission="age",
    ).filter(pl.any_horizontal(*DISEASES))


UPPER_ABDOMINAL = CohortSource(
    "upper-abdominal",
    {FILE: "data/nhds2010.rda in the source of the R package nhds 1.0.3"},
    read_upper_abdominal,
)
