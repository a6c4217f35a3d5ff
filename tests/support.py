"""Simulated tables and small models for tests. No row here is a real patient."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl

import konsilium

CLINIC = """\
format: 1
id: clinic
title: {en: Simulated clinic, ru: Учебная клиника}
about: {population: Simulated patients, limits: For tests only}
questions:
  - {id: age, text: {en: Age, ru: Возраст}, type: number, unit: years, range: [18, 110]}
  - {id: smoker, text: 'Smokes?', type: yes_no, control: true, direction: raises}
  - {id: packs, text: Packs a day, type: number, range: [0, 10], when: smoker, otherwise: 0}
  - {id: cholesterol, text: Cholesterol, type: number, unit: mmol/L, range: [1, 20],
     other_units: {mg/dL: 38.67}}
  - {id: pain, text: Pain, type: choice, options: [none, dull, sharp]}
  - {id: noise, text: Shoe size, type: number, range: [20, 60]}
outcomes:
  - {id: died, text: {en: Death, ru: Смерть}, type: yes_no}
  - {id: grade, text: Grade, type: choice, ordered: true, options: [mild, moderate, severe]}
  - {id: stay, text: Stay, type: number, unit: days}
"""


def clinic_table(rows=600, seed=0):
    """Patients of CLINIC. `true_risk` is the probability that `died` was drawn from."""
    random = np.random.default_rng(seed)
    age = random.normal(62, 12, rows).clip(20, 100).round()
    smoker = random.random(rows) < 0.35
    cholesterol = (5.5 + 0.03 * (age - 62) + random.normal(0, 1, rows)).clip(2, 12).round(1)
    pain = random.integers(0, 3, rows)
    score = 0.07 * (age - 62) + 1.1 * smoker + 0.4 * (cholesterol - 5.5) + 1.2 * (pain == 2) - 1.8
    risk = 1 / (1 + np.exp(-score))
    return pl.DataFrame(
        {
            "age": age,
            "smoker": smoker,
            "packs": smoker * random.integers(1, 4, rows),
            "cholesterol": cholesterol,
            "pain": np.array(["none", "dull", "sharp"])[pain],
            "noise": random.integers(35, 47, rows),
            "died": random.random(rows) < risk,
            "grade": np.array(["mild", "moderate", "severe"])[
                np.digitize(score + random.normal(0, 0.8, rows), [-1.5, 0])
            ],
            "stay": (10 + 2 * score + random.normal(0, 1.5, rows)).round(1),
            "true_risk": risk,
        }
    )


def write_knowledge(folder, text=CLINIC):
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "knowledge.yaml").write_text(text, encoding="utf-8")
    return folder


def trained(folder, text=CLINIC, table=None, **options):
    """Writes and trains a knowledge base, by default without validation, and loads it again."""
    table = clinic_table() if table is None else table
    konsilium.train(write_knowledge(folder, text), cohort=table, **{"validate": False} | options)
    return konsilium.load(folder)


def run_cli(*arguments, **options):
    command = [sys.executable, "-m", "konsilium", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
