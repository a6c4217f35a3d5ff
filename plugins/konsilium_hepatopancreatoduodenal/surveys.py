"""Two rounds of the US National Health and Nutrition Examination Survey, as tidy tables."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from konsilium import CohortSource

if TYPE_CHECKING:
    import polars as pl

FIELDS = {
    "DEMO": ["RIDAGEYR", "RIAGENDR", "DMDMARTZ"],
    "MCQ": ["MCQ550", "MCQ160L"],
    "WHQ": ["WHD010", "WHD020"],
    "SMQ": ["SMQ020", "SMQ040"],
    "ALQ": ["ALQ111", "ALQ121", "ALQ151"],
    "DPQ": ["DPQ020"],
    "OCQ": ["OCD150"],
    "DIQ": ["DIQ010"],
    "BPQ": ["BPQ020"],
    "HUQ": ["HUQ030"],
    "DBQ": ["DBQ700"],
}
YES_NO = {1: True, 2: False}
REFUSED = 7777
DRINKING = {
    0: "never",
    **dict.fromkeys([7, 8, 9, 10], "monthly_or_less"),
    **dict.fromkeys([5, 6], "weekly_or_less"),
    **dict.fromkeys([3, 4], "several_a_week"),
    **dict.fromkeys([1, 2], "daily"),
}


@dataclass(frozen=True)
class Survey:
    first_year: int
    last_year: int
    file_pattern: str
    not_asked: tuple[str, ...] = ()

    @property
    def forms(self) -> list[str]:
        return [form for form in FIELDS if form not in self.not_asked]

    @property
    def files(self) -> dict[str, str]:
        site = f"https://wwwn.cdc.gov/Nchs/Data/Nhanes/Public/{self.first_year}/DataFiles"
        return {self._place(form): f"{site}/{self.file_pattern.format(form)}, gzipped" for form in self.forms}

    def read(self, data: Path) -> pl.DataFrame:
        import pandas as pd
        import polars as pl

        # Rounding also mends the zeros, which SAS transport files give as about 5e-79.
        forms = [
            pl.from_pandas(
                pd.read_sas(data / self._place(form), format="xport")[["SEQN", *FIELDS[form]]]
            ).select(pl.all().round().cast(pl.Int64))
            for form in self.forms
        ]
        absent = {name: pl.lit(None, pl.Int64) for form in self.not_asked for name in FIELDS[form]}
        return tidy_adults(pl.concat(forms, how="align_left").with_columns(**absent))

    def _place(self, form: str) -> str:
        folder = f"hepatopancreatoduodenal/nhanes-{self.first_year}-{self.last_year}"
        return f"{folder}/{self.file_pattern.format(form)}.gz"


def tidy_adults(people: pl.DataFrame) -> pl.DataFrame:
    """People from 20 who said whether they had gallstones. Refused and unknown codes become gaps."""
    import polars as pl

    def decoded(field: str, meanings: dict[int, str] | dict[int, bool]) -> pl.Expr:
        return pl.col(field).replace_strict(meanings, default=None)

    def measured(field: str, factor: float) -> pl.Expr:
        return pl.when(pl.col(field) < REFUSED).then(pl.col(field) * factor).round(1)

    # The survey skips further questions for those who never smoked or drank: that is a no, not a gap.
    never_drank = pl.col("ALQ111") == 2
    smokes_now = decoded("SMQ040", {1: "current", 2: "current", 3: "former"})
    return people.filter(pl.col("RIDAGEYR") >= 20, pl.col("MCQ550").is_in(list(YES_NO))).select(
        age="RIDAGEYR",
        sex=decoded("RIAGENDR", {1: "male", 2: "female"}),
        height=measured("WHD010", 2.54),
        weight=measured("WHD020", 0.45359237),
        smoking=pl.when(SMQ020=2).then(pl.lit("never")).otherwise(smokes_now),
        drinking=pl.when(never_drank).then(pl.lit("never")).otherwise(decoded("ALQ121", DRINKING)),
        heavy_drinking=pl.when(never_drank).then(False).otherwise(decoded("ALQ151", YES_NO)),
        diabetes=decoded("DIQ010", {1: "diagnosed", 2: "none", 3: "borderline"}),
        hypertension=decoded("BPQ020", YES_NO),
        low_mood=decoded("DPQ020", {0: "never", 1: "some_days", 2: "most_days", 3: "daily"}),
        diet=decoded("DBQ700", {1: "excellent", 2: "very_good", 3: "good", 4: "fair", 5: "poor"}),
        employed=decoded("OCD150", {1: True, 2: True, 3: False, 4: False}),
        partner=decoded("DMDMARTZ", {1: True, 2: False, 3: False}),
        usual_care=decoded("HUQ030", {1: True, 2: False, 3: True}),
        gallstones=decoded("MCQ550", YES_NO),
        liver_condition=decoded("MCQ160L", YES_NO),
    )


EARLIER = Survey(2017, 2020, "P_{}.xpt")
LATER = Survey(2021, 2023, "{}_L.xpt", not_asked=("DBQ",))
GALLSTONES = CohortSource(
    "gallstones", EARLIER.files | LATER.files, EARLIER.read, other_cohorts={"NHANES 2021-2023": LATER.read}
)
