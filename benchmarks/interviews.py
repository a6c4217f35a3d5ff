"""The adaptive interview: how few questions it asks on wide tables, and how long one step takes."""

import numpy as np
from measuring import print_table, timed

import konsilium
from konsilium.evaluation.cross_validation import cross_validate
from konsilium.evaluation.replay import replay_interviews

WIDE = 30
REPLAYED = 1000


def _replayed(table):
    folds = cross_validate(table.knowledge, table.cohort).repeats[0]
    pairs = [(fold.model, table.cohort.take(fold.rows)) for fold in folds]
    figures = replay_interviews(pairs, table.outcome.id, REPLAYED, seed=0).figures
    found = {name.removeprefix("interview_"): figure.value for name, figure in figures.items()}
    return [
        table.name,
        f"{found['adaptive_questions']:.1f} of {found['full_questions']:.0f}",
        *(f"{found[f'{way}_agreement']:.1%}" for way in ("adaptive", "fixed")),
        *(f"{found['full_auroc'] - found[f'{way}_auroc']:.3f}" for way in ("adaptive", "fixed")),
        f"{found['coverage_quarter']:.1%}, {found['coverage_half']:.1%}",
    ]


def _step_seconds():
    """A whole interview, every question answered with its commonest answer."""
    model, answers, times = konsilium.load("infarction"), {}, []
    while True:
        result, seconds = timed(lambda: model.consult(answers, advise=False))
        times.append(seconds)
        if result.next_question is None:
            return times
        question = model.knowledge.question(result.next_question)
        spread = model.summary.cohort.questions[model.knowledge.positions[question.id]]
        level = spread.levels[np.argmax(spread.shares)] if spread.levels else None
        answers[question.id] = question.option_ids[int(level)] if question.options else level


def run(tables):
    wide = [
        table for table in tables if table.outcome.type == "yes_no" and len(table.knowledge.questions) >= WIDE
    ]
    header = [
        "Table",
        "Questions asked",
        "Same side",
        "Fixed order's",
        "AUROC lost",
        "Fixed order's",
        "Range covers, at ¼ and ½",
    ]
    print_table("Interviews replayed on held-out patients", header, [_replayed(table) for table in wide])
    times = np.array(_step_seconds()) * 1000
    print_table(
        "One step on infarction",
        ["Median, ms", "Slowest, ms"],
        [[f"{np.median(times):.0f}", f"{times.max():.0f}"]],
    )
