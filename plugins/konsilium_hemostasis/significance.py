"""The `significance` evaluator: is a network informative and effective when only firm outputs count?"""

from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from konsilium import Chart, Curve, Evaluator, Figure, Findings, Flags, Floats, HeldOut, Note, Section, Table
from konsilium_hemostasis import fourfold
from konsilium_hemostasis.fourfold import Decisions

Level = Annotated[float, Field(gt=0, lt=0.5)]
PLOTTED_PERCENTILES = np.arange(0, 101, 2)
SWEPT_LEVELS = np.arange(1, 50) / 100


class SignificanceEvaluator(Evaluator):
    """For a yes/no outcome, or a choice of two whose second option is the disease."""

    kind: ClassVar[str] = "significance"
    levels: list[Level] = Field(
        [0.01, 0.05, 0.1, 0.32], min_length=1, max_length=20, description="How near 0 or 1 an output must be."
    )
    target: float = Field(0.8, gt=0, le=1, description="The sensitivity, specificity and efficiency needed.")
    least_decided: float = Field(
        0.5, gt=0, le=1, description="The share of the diseased, and of the healthy, that must be decided."
    )

    def evaluate(self, held_out: HeldOut) -> Findings | None:
        outcome = held_out.outcome
        diseased = held_out.observed == 1
        if (outcome.type != "yes_no" and outcome.width != 2) or diseased.all() or not diseased.any():
            return None
        outputs = held_out.predicted[:, -1]
        results = {level: Decisions.at_level(level, outputs, diseased) for level in sorted(self.levels)}
        errors = outputs.astype(np.float64) - diseased
        error_sums = {"SSE": errors @ errors, "MSE": np.mean(errors**2), "MAE": np.mean(np.abs(errors))}
        section = Section(
            id=self.kind,
            title="Significance levels",
            blocks=[
                self._conclusion(results),
                self._decisions(results),
                self._information(results),
                _outputs_chart(outputs, diseased, list(results)),
                self._sweep_chart(outputs, diseased),
                Table(
                    title="Errors of the held-out outputs",
                    columns=list(error_sums),
                    rows=[[f"{value:.3f}" for value in error_sums.values()]],
                ),
            ],
        )
        figures = {
            f"{name}_at_{level:g}": Figure(value=float(value))
            for level, result in results.items()
            for name, value in (
                ("efficiency", result.efficiency),
                ("informative", result.informative(self.least_decided)),
                ("effective", result.effective(self.target)),
            )
        }
        return Findings(figures, section)

    def _conclusion(self, results: dict[float, Decisions]) -> Note:
        def where(levels: list[float]) -> str:
            return f"at α = {', '.join(f'{level:g}' for level in levels)}" if levels else "at no level"

        informative = [level for level, result in results.items() if result.informative(self.least_decided)]
        effective = [level for level, result in results.items() if result.effective(self.target)]
        return Note(
            text=f"The model is informative {where(informative)}, and effective {where(effective)}. "
            "At level α an output counts only within α of 0 or 1, and is undecided otherwise. "
            f"Informative: r ≥ {fourfold.LEAST_CORRELATION}, DC ≥ {fourfold.LEAST_DIAGNOSTIC_COEFFICIENT} "
            f"and Ik ≥ {fourfold.LEAST_KULLBACK}, with at least {self.least_decided:.0%} decided "
            "among those with the outcome and among those without. "
            f"Effective: sensitivity, specificity and efficiency of at least {self.target:.0%}.",
            tone="plain" if informative and effective else "caution",
            source="Sidorova and Serzhantova, 2018",
        )

    def _decisions(self, results: dict[float, Decisions]) -> Table:
        rows = []
        for level, one in results.items():
            undecided = one.undecided_diseased + one.undecided_healthy
            counts = (one.true_positive, one.true_negative, one.false_positive, one.false_negative, undecided)
            shares = (f"{share:.2f}" for share in (one.sensitivity, one.specificity, one.efficiency))
            rows.append([f"{level:g}", *map(str, counts), *shares, _yes_no(one.effective(self.target))])
        return Table(
            title="All cases; an undecided one is a miss",
            columns=["α", "TP", "TN", "FP", "FN", "Undecided", "Se", "Sp", "Efficiency", "Effective"],
            rows=rows,
        )

    def _information(self, results: dict[float, Decisions]) -> Table:
        rows = []
        for level, one in results.items():
            cells = ["–"] * 4
            if table := one.table:
                values = (table.correlation, table.diagnostic_coefficient, table.kullback, table.shannon)
                cells = [f"{value:.2f}" for value in values]
            verdict = _yes_no(one.informative(self.least_decided))
            rows.append([f"{level:g}", f"{one.decided_share:.0%}", *cells, verdict])
        return Table(
            title="Decided cases",
            columns=["α", "Least decided", "r", "DC", "Ik", "Shannon, bits", "Informative"],
            rows=rows,
        )

    def _sweep_chart(self, outputs: Floats, diseased: Flags) -> Chart:
        levels = SWEPT_LEVELS.tolist()
        sweep = [Decisions.at_level(level, outputs, diseased) for level in levels]
        curves = [
            Curve(label=name.title(), x=levels, y=[round(getattr(one, name), 4) for one in sweep])
            for name in ("sensitivity", "specificity", "efficiency")
        ]
        target = Curve(label="Target", x=[0, 0.5], y=[self.target] * 2, style="reference")
        return Chart(
            title="The sweep over levels",
            x_label="Significance level α",
            y_label="Share of cases decided rightly",
            curves=[*curves, target],
            y_range=(0, 1),
        )


def _outputs_chart(outputs: Floats, diseased: Flags, levels: list[float]) -> Chart:
    """Percentiles stand in for the cases, because a report holds no patient's row."""
    groups = [
        Curve(
            label=label,
            x=PLOTTED_PERCENTILES.tolist(),
            y=np.percentile(outputs[rows].astype(np.float64), PLOTTED_PERCENTILES).round(3).tolist(),
            style="points",
        )
        for label, rows in (("With the outcome", diseased), ("Without it", ~diseased))
    ]
    boxes = [
        Curve(
            label=f"α = {level:g}",
            x=[0, 100, 100, 0, 0],
            y=[level, level, 1 - level, 1 - level, level],
            style="reference",
        )
        for level in levels
    ]
    return Chart(
        title="Outputs against the bands: inside a level's box they are undecided",
        x_label="Percentile within the group",
        y_label="Output",
        curves=[*groups, *boxes],
        y_range=(0, 1),
    )


def _yes_no(holds: bool) -> str:
    return "yes" if holds else "no"
