"""The Krasnoyarsk infarction cohort, with its flags gathered into the questions that a clinician asks.

The file is sorted by outcome, so its record number is left out. So are the treatments in intensive care,
which may follow a complication, and the enzymes, whose units are not the ones that the file states.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from konsilium import CohortSource

if TYPE_CHECKING:
    import polars as pl

DATA = "cardiology/MI.data"
HEADER = "cardiology/MI.columns.csv"
FILES = {
    DATA: "https://doi.org/10.24432/C53P5M",
    HEADER: "the 124 variable names at https://doi.org/10.24432/C53P5M, as one line of CSV",
}

NUMBERS = {
    "age": "AGE",
    "systolic_bp": "S_AD_ORIT",
    "diastolic_bp": "D_AD_ORIT",
    "ambulance_systolic_bp": "S_AD_KBRIG",
    "ambulance_diastolic_bp": "D_AD_KBRIG",
    "potassium": "K_BLOOD",
    "sodium": "NA_BLOOD",
    "leukocytes": "L_BLOOD",
    "esr": "ROE",
}

ANY_OF = {
    "cardiogenic_shock": "K_SH_POST",
    "pulmonary_oedema_on_arrival": "O_L_POST",
    "earlier_block": "np_01 np_04 np_05 np_07 np_08 np_09 np_10",
    "diabetes": "endocr_01",
    "obesity": "endocr_02",
    "thyrotoxicosis": "endocr_03",
    "asthma": "zab_leg_03",
    "lung_infection": "zab_leg_04 zab_leg_06",
    "right_ventricular_infarct": "IM_PG_P",
    "atrial_ectopics": "n_r_ecg_p_01 n_r_ecg_p_02",
    "af_on_arrival": "MP_TP_POST n_r_ecg_p_05 n_r_ecg_p_06",
    "svt_on_arrival": "SVT_POST n_r_ecg_p_08",
    "vt_or_vf_on_arrival": "GT_POST n_r_ecg_p_09 FIB_G_POST n_r_ecg_p_10",
    "ambulance_opioid": "NA_KB",
    "ambulance_nsaid": "NOT_NA_KB",
    "ambulance_lidocaine": "LID_KB",
    "death": "LET_IS",
    "pulmonary_oedema": "OTEK_LANC",
    "rupture": "RAZRIV",
    "ventricular_fibrillation": "FIBR_JELUD",
    "ventricular_tachycardia": "JELUD_TAH",
    "complete_av_block": "A_V_BLOK",
    "atrial_fibrillation": "FIBR_PREDS",
    "supraventricular_tachycardia": "PREDS_TAH",
    "repeat_infarction": "REC_IM",
    "chronic_heart_failure": "ZSN",
    "post_infarction_angina": "P_IM_STEN",
    "dressler_syndrome": "DRESSLER",
}

_WALL = "none qrs_unchanged small_q deep_q qs"
OPTION_BY_CODE = {
    "sex": ("SEX", "female male"),
    "earlier_infarctions": ("INF_ANAM", "none one two three_or_more"),
    "angina": ("STENOK_AN", "never under_2y under_2y 2_to_5y 2_to_5y 2_to_5y over_5y"),
    "recent_angina": ("IBS_POST", "none exertional unstable"),
    "heart_failure": ("ZSN_A", "none stage_1 right left stage_2b"),
    "anterior_wall": ("ant_im", _WALL),
    "lateral_wall": ("lat_im", _WALL),
    "inferior_wall": ("inf_im", _WALL),
    "posterior_wall": ("post_im", _WALL),
    "delay": (
        "TIME_B_S",
        "- under_2h 2_to_4h 4_to_6h 6_to_12h 6_to_12h 12_to_24h over_24h over_24h over_24h",
    ),
}

# Within each group the file sets one flag at most. Those of a handful of patients join their nearest kin.
OPTION_BY_FLAG = {
    "earlier_af": {"none": "", "paroxysmal": "nr_03", "persistent": "nr_04"},
    "bronchitis": {"none": "", "simple": "zab_leg_01", "obstructive": "zab_leg_02"},
    "rhythm": {
        "sinus": "ritm_ecg_p_01",
        "sinus_tachycardia": "ritm_ecg_p_07",
        "sinus_bradycardia": "ritm_ecg_p_08",
        "atrial_fibrillation": "ritm_ecg_p_02",
        "ectopic": "ritm_ecg_p_04 ritm_ecg_p_06",
    },
    "ventricular_ectopics": {"none": "", "occasional": "n_r_ecg_p_03", "frequent": "n_r_ecg_p_04"},
    "av_block": {
        "none": "",
        "first": "n_p_ecg_p_03",
        "second": "n_p_ecg_p_04 n_p_ecg_p_05",
        "third": "n_p_ecg_p_06",
    },
    "left_bundle_block": {
        "none": "",
        "partial": "n_p_ecg_p_07 n_p_ecg_p_08 n_p_ecg_p_09",
        "complete": "n_p_ecg_p_10",
    },
    "right_bundle_block": {"none": "", "incomplete": "n_p_ecg_p_11", "complete": "n_p_ecg_p_12"},
}

COURSE_BASELINE = ["age", "sex", "earlier_infarctions", "angina", "recent_angina", "diabetes", "delay"]


def read_admissions(folder: Path) -> pl.DataFrame:
    """A row per patient: what was known on admission, and what followed."""
    return _published(folder).select(**_admission())


def read_course(folder: Path) -> pl.DataFrame:
    """A row per patient and day, for as many of the first three days as were recorded."""
    import polars as pl

    published, admission = _published(folder), _admission()
    days = [
        published.select(
            patient=pl.int_range(pl.len()),
            day=pl.lit(day),
            **{name: admission[name] for name in COURSE_BASELINE},
            pain_attacks=f"R_AB_{day}_n",
            opioid_doses=f"NA_R_{day}_n",
            nsaid_doses=f"NOT_NA_{day}_n",
            pain_returns=pl.col(f"R_AB_{day}_n") > 0,
        )
        for day in (1, 2, 3)
    ]
    return pl.concat(days).filter((pl.col("day") == 1) | pl.col("pain_returns").is_not_null())


def _published(folder: Path) -> pl.DataFrame:
    import polars as pl

    schema = dict.fromkeys(pl.read_csv(folder / HEADER).columns, pl.Float64)
    return pl.read_csv(folder / DATA, has_header=False, schema=schema, null_values="?")


def _admission() -> dict[str, pl.Expr]:
    import polars as pl

    def any_of(flags: str) -> pl.Expr:
        return pl.any_horizontal(pl.col(flags.split()) > 0)

    def by_code(column: str, options: str) -> pl.Expr:
        return pl.col(column).cast(pl.Int64).replace_strict(dict(enumerate(options.split())))

    def by_flag(options: dict[str, str]) -> pl.Expr:
        no_flag = ~any_of(" ".join(options.values()))
        return pl.coalesce(
            pl.when(any_of(flags) if flags else no_flag).then(pl.lit(option))
            for option, flags in options.items()
        )

    essential = by_code("GB", "none stage_1_or_2 stage_1_or_2 stage_3")
    return {
        **{name: pl.col(column) for name, column in NUMBERS.items()},
        **{name: any_of(flags) for name, flags in ANY_OF.items()},
        **{name: by_code(*coding) for name, coding in OPTION_BY_CODE.items()},
        **{name: by_flag(options) for name, options in OPTION_BY_FLAG.items()},
        "severe_angina": pl.col("FK_STENOK") >= 3,
        "hypertension": pl.when(pl.col("SIM_GIPERT") == 1).then(pl.lit("secondary")).otherwise(essential),
        "long_hypertension": pl.col("DLIT_AG") >= 6,
    }


ADMISSIONS = CohortSource("infarction", FILES, read_admissions)
COURSE = CohortSource("infarction-course", FILES, read_course)
