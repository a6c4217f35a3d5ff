"""The adjuvant chemotherapy trial in colon cancer, as a tidy table."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from konsilium import CohortSource

if TYPE_CHECKING:
    import polars as pl

FILE = "colorectal/survival_colon.csv"
FIVE_YEARS_IN_DAYS = 1826
DEATH_RECORD = 2


def read_colon_cancer(data: Path) -> pl.DataFrame:
    import polars as pl

    deaths = pl.read_csv(data / FILE, null_values=["NA", ""], infer_schema_length=None).filter(
        etype=DEATH_RECORD
    )
    # Whoever left follow-up alive before five years has no known outcome.
    died = pl.when(pl.col("time") > FIVE_YEARS_IN_DAYS).then(False).when(status=1).then(True)
    return deaths.select(
        # No patient had any: the trial excluded them.
        metastases=pl.lit(False),
        age="age",
        sex=pl.col("sex").replace_strict({0: "female", 1: "male"}),
        nodes=pl.col("nodes").cast(pl.Int64),
        invasion=pl.col("extent").replace_strict({1: "submucosa", 2: "muscle", 3: "serosa", 4: "adjacent"}),
        poorly_differentiated=pl.col("differ") == 3,
        obstruction=pl.col("obstruct") == 1,
        adherence=pl.col("adhere") == 1,
        late_start=pl.col("surg") == 1,
        treatment=pl.col("rx").replace_strict(
            {"Obs": "observation", "Lev": "levamisole", "Lev+5FU": "levamisole_fluorouracil"}
        ),
        death=died,
    )


COLON_CANCER = CohortSource(
    "colon-cancer", {FILE: "the table `colon` of the R package survival, saved as CSV"}, read_colon_cancer
)
