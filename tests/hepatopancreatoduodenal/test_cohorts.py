import polars as pl

from konsilium_hepatopancreatoduodenal.discharges import DIAGNOSES, tidy_stays
from konsilium_hepatopancreatoduodenal.surveys import EARLIER, FIELDS, LATER, tidy_adults


def test_stays_are_chosen_by_the_first_diagnosis_and_described_by_the_rest():
    made_up = [
        ("years", 50, "male", "not_stated", "5770", "30390", "3051"),
        ("years", 80, "female", "separated", "53140", "V5866", "5770"),
        ("years", 17, "female", "single", "57400", None, None),
        ("months", 20, "female", "single", "57400", None, None),
        ("years", 60, "male", "married", "57420", "5770", None),
    ]
    stays = pl.DataFrame(made_up, ["age_unit", "age", "sex", "marital_status", *DIAGNOSES[:3]], orient="row")
    rows = tidy_stays(stays.with_columns(**dict.fromkeys(DIAGNOSES[3:], pl.lit(None, pl.String)))).to_dicts()
    assert [{name for name, value in row.items() if value is True} for row in rows] == [
        {"pancreatitis", "alcohol", "smoking"},
        {"peptic_ulcer", "nsaid"},
    ]
    assert [row["marital_status"] for row in rows] == [None, "divorced"]


def test_skipped_questions_are_a_no_and_refusals_are_gaps():
    made_up = [
        {"RIDAGEYR": 40, "MCQ550": 1, "SMQ020": 2, "ALQ111": 2, "WHD010": 70, "WHD020": 9999},
        {"RIDAGEYR": 50, "MCQ550": 2, "SMQ020": 1, "SMQ040": 3, "ALQ111": 1, "ALQ121": 7, "ALQ151": 7},
        {"RIDAGEYR": 60, "MCQ550": 9},
    ]
    people = pl.DataFrame(made_up, {name: pl.Int64 for names in FIELDS.values() for name in names})
    assert tidy_adults(people).select("smoking", "drinking", "heavy_drinking", "height", "weight").rows() == [
        ("never", "never", False, 177.8, None),
        ("former", "monthly_or_less", None, None, None),
    ]


def test_the_surveys_have_their_known_sizes(cohorts):
    earlier, later = EARLIER.read(cohorts), LATER.read(cohorts)
    assert (len(earlier), earlier["gallstones"].sum(), len(later)) == (9210, 994, 7788)
    assert later.columns == earlier.columns and later["diet"].is_null().all()
