"""The two open stand-ins for the paper's EHF examinations, as tidy tables."""

from __future__ import annotations

import tarfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from konsilium import AnswerError, CohortSource

if TYPE_CHECKING:
    import polars as pl

LIVER_FILE = "organ_grading/hcvdat0.csv"
LIVER_GRADES = {
    "0=Blood Donor": "donor",
    "1=Hepatitis": "hepatitis",
    "2=Fibrosis": "fibrosis",
    "3=Cirrhosis": "cirrhosis",
}
PULSE_FILE = "organ_grading/ppg_bp.tar.gz"
PULSE_WORKBOOK = "PPG-BP dataset.xlsx"
PRESSURE_GRADES = {
    "Normal": "normal",
    "Prehypertension": "prehypertension",
    "Stage 1 hypertension": "stage_1",
    "Stage 2 hypertension": "stage_2",
}


def read_liver_grade(data: Path) -> pl.DataFrame:
    """Without age, ALT and ALP, which tell how the groups were collected rather than how ill they are."""
    import polars as pl

    people = pl.read_csv(data / LIVER_FILE, null_values="NA", infer_schema_length=None)
    return people.filter(pl.col("Category").is_in(list(LIVER_GRADES))).select(
        sex=pl.col("Sex").replace_strict({"f": "female", "m": "male"}),
        ast="AST",
        ggt="GGT",
        bilirubin="BIL",
        albumin="ALB",
        protein="PROT",
        cholinesterase="CHE",
        cholesterol="CHOL",
        creatinine="CREA",
        grade=pl.col("Category").replace_strict(LIVER_GRADES),
    )


def read_pulse_wave(data: Path) -> pl.DataFrame:
    """A row for each usable recording. Age, sex and BMI are for comparison; the solver does not see them."""
    import polars as pl

    with tarfile.open(data / PULSE_FILE) as archive:
        files = {
            PurePosixPath(member.name).name: file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }
    people = pl.read_excel(files[PULSE_WORKBOOK], read_options={"header_row": 1}).select(
        person="subject_ID",
        age="Age(year)",
        sex=pl.col("Sex(M/F)").str.to_lowercase(),
        bmi="BMI(kg/m^2)",
        grade=pl.col("Hypertension").replace_strict(PRESSURE_GRADES),
    )
    recordings = {name: content.decode() for name, content in files.items() if name.endswith(".txt")}
    return pl.DataFrame(_pulse_features(recordings)).join(people, on="person", maintain_order="left")


def _pulse_features(recordings: dict[str, str]) -> list[dict[str, float]]:
    from konsilium import read_folder
    from konsilium_knowledge import folders
    from konsilium_organ_grading.extractor import SpectrumExtractor

    folder = next(folder for folder in folders("organ_grading") if folder.name == PULSE_WAVE.knowledge_base)
    declared = read_folder(folder).knowledge.files[0]
    extractor = SpectrumExtractor.model_validate(declared.extractor.options)
    owners = defaultdict(set)
    for name, text in sorted(recordings.items()):
        owners[text].add(int(name.partition("_")[0]))
    rows = []
    # A repeated recording counts once. One filed under two people goes, as whose it is cannot be told.
    for text, (person, *others) in owners.items():
        if not others:
            # So does one that a consultation would refuse, such as one from a saturated sensor.
            with suppress(AnswerError):
                features = dict(zip(declared.questions, extractor.analyse(text).features, strict=True))
                rows.append({"person": person, **features})
    return rows


LIVER_GRADE = CohortSource("liver-grade", {LIVER_FILE: "https://doi.org/10.24432/C5D612"}, read_liver_grade)
PULSE_WAVE = CohortSource(
    "pulse-wave",
    {PULSE_FILE: "https://doi.org/10.6084/m9.figshare.5459299, its folder `Data File` packed as tar.gz"},
    read_pulse_wave,
)
