"""The peers: median imputation, scaling and one-hot coding, then each learner."""

import numpy as np
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegressionCV, RidgeCV
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from konsilium.knowledge.logic import apply_conditions

PEERS = ("LogisticRegressionCV", "MLP", "forest", "CatBoost", "EBM")


def runs_on(peer, table):
    """EBM takes too long for more than the small tables."""
    return peer != "EBM" or table.cohort.answers.size <= 8000


def inputs(table):
    return apply_conditions(table.knowledge, table.cohort.answers)


def pipeline(peer, table):
    questions = table.knowledge.questions
    nominal = [at for at, one in enumerate(questions) if one.type == "choice" and not one.ordered]
    graded = [at for at in range(len(questions)) if at not in nominal]
    numbers = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler())
    options = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    )
    coding = (
        ColumnTransformer([("numbers", numbers, graded), ("options", options, nominal)])
        if nominal
        else numbers
    )
    return make_pipeline(coding, _learner(peer, table.outcome.type == "number"))


def _learner(peer, number):
    if peer == "LogisticRegressionCV":
        return RidgeCV(np.logspace(-4, 4, 10)) if number else LogisticRegressionCV(scoring="neg_log_loss")
    if peer == "MLP":
        regressor = TransformedTargetRegressor(MLPRegressor(random_state=0), transformer=StandardScaler())
        return regressor if number else MLPClassifier(random_state=0)
    if peer == "forest":
        forest = RandomForestRegressor if number else RandomForestClassifier
        return forest(300, min_samples_leaf=3, random_state=0)
    if peer == "CatBoost":
        from catboost import CatBoostClassifier, CatBoostRegressor

        boosting = CatBoostRegressor if number else CatBoostClassifier
        return boosting(thread_count=1, verbose=False, allow_writing_files=False, random_seed=0)
    from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor

    return (ExplainableBoostingRegressor if number else ExplainableBoostingClassifier)(
        n_jobs=1, random_state=0
    )


def predict(fitted, table, rows):
    """[rows, scores], as Konsilium's ONNX file gives them."""
    learner, coded = fitted[-1], fitted[:-1].transform(rows)
    if table.outcome.type == "number":
        return learner.predict(coded)[:, None]
    chances = np.zeros((len(rows), max(table.outcome.width, 2)))
    chances[:, np.asarray(learner.classes_, float).astype(int)] = learner.predict_proba(coded)
    return chances[:, -table.outcome.width :]
