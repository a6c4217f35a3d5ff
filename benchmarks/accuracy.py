"""Held-out loss and training time, against each peer on the same folds."""

import numpy as np
import pandas as pd
import peers
from measuring import geometric_mean, print_table, timed

import konsilium
from konsilium.training.folds import assign_folds

FOLDS = 5
OURS = "Konsilium"


def _ours(table, training, left_out):
    """Timed from a CSV file to the solver on disk."""
    file = table.folder / "training.csv"
    table.frame.filter(training).write_csv(file)
    model, seconds = timed(lambda: konsilium.train(table.folder, cohort=file, validate=False))
    return model.run(table.cohort.answers[left_out])[table.outcome.id], seconds


def _theirs(peer, table, training, left_out):
    """Timed from a CSV file that is already coded as numbers to the fitted pipeline, with no export."""
    rows, file = peers.inputs(table), table.folder / "coded.csv"
    pd.DataFrame(rows[training]).to_csv(file, index=False)
    pipeline = peers.pipeline(peer, table)
    _, seconds = timed(lambda: pipeline.fit(pd.read_csv(file).to_numpy(), table.target[training]))
    return peers.predict(pipeline, table, rows[left_out]), seconds


def measure(table):
    """For Konsilium and each peer, the loss and the median seconds a fit."""
    folds = assign_folds(table.target, table.cohort.patients, FOLDS, seed=1)
    results = {}
    for name in (OURS, *(peer for peer in peers.PEERS if peers.runs_on(peer, table))):
        predicted, times = np.zeros((len(folds), table.outcome.width)), []
        for fold in range(FOLDS):
            split = table, folds != fold, folds == fold
            predicted[folds == fold], seconds = _ours(*split) if name == OURS else _theirs(name, *split)
            times.append(seconds)
        results[name] = table.loss(predicted), float(np.median(times))
    return results


def run(tables):
    results = {table.name: measure(table) for table in tables}
    numbers = {table.name for table in tables if table.outcome.type == "number"}

    def mean(peer, ratio, skipped=()):
        return geometric_mean(
            ratio(one, peer) for name, one in results.items() if peer in one and name not in skipped
        )

    def loss_ratio(one, peer):
        return one[OURS][0] / one[peer][0]

    def speed_ratio(one, peer):
        return one[peer][1] / one[OURS][1]

    over_best = {
        name: max(loss_ratio(one, peer) for peer in one if peer != OURS) for name, one in results.items()
    }
    rows = [
        [
            f"{table.name} ({len(table.cohort):,} × {len(table.knowledge.questions)}, {table.outcome.type})",
            *(
                f"{results[table.name][name][0]:.4g}" if name in results[table.name] else ""
                for name in (OURS, *peers.PEERS)
            ),
            f"{over_best[table.name]:.3f}",
        ]
        for table in tables
    ]
    means = [f"{mean(peer, loss_ratio):.3f}" for peer in peers.PEERS]
    rows.append(["**Konsilium over the peer**", "", *means, f"{geometric_mean(over_best.values()):.3f}"])
    print_table("Held-out loss", ["Table", OURS, *peers.PEERS, "Over the best"], rows)

    rows = [
        [
            name,
            f"{one[OURS][1] * 1000:.0f}",
            *(f"{speed_ratio(one, peer):.1f}" if peer in one else "" for peer in peers.PEERS),
        ]
        for name, one in results.items()
        if name not in numbers
    ]
    rows.append(
        ["**geometric mean**", "", *(f"{mean(peer, speed_ratio, numbers):.1f}" for peer in peers.PEERS)]
    )
    print_table("Training: times faster than the peer", ["Table", f"{OURS}, ms", *peers.PEERS], rows)
