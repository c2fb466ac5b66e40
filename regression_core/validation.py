"""How well a whole recipe predicts rows that it has not seen, tuning included."""

from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.candidates import candidate, solve, spell_out
from regression_core.design.design import Design
from regression_core.design.problem import Problem
from regression_core.fitting import smearing_factor
from regression_core.metrics import Scores, score
from regression_core.model import in_own_units
from regression_core.notes import Note, Progress, ignore_progress, part_of
from regression_core.selection import best_of
from regression_core.spec import ModelSpec
from regression_core.splits import Blocks, Fold


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Scores in the target's own units. `predictions` are for `rows`, each made without it."""

    folds: tuple[Scores, ...]
    pooled: Scores
    rows: Indices
    predictions: Floats
    is_nested: bool
    notes: tuple[Note, ...]


def cross_validate(
    problem: Problem, spec: ModelSpec, progress: Progress = ignore_progress
) -> CrossValidation:
    """A tuned model is tuned afresh inside each fold, so that tuning earns it no unfair lead."""
    return problem.memo.get((cross_validate, spec), lambda: _validate(problem, spec, progress))


def _validate(problem: Problem, request: ModelSpec, progress: Progress) -> CrossValidation:
    design, spec = spell_out(problem, request, part_of(progress, 0, 4))
    folds = design.folds()
    choices = [0] * len(folds)
    if spec.is_tuned:
        choices = _choose_inside(design, spec, folds, lambda done: progress((1 + 2 * done) / 4))
    held_out, predicted, notes = [], [], []
    for done, (fold, choice) in enumerate(zip(folds, choices, strict=True)):
        sample = design.sample(fold.train)
        watch = part_of(part_of(progress, 3, 4), done, len(folds))
        watch(0)
        found = solve(design, sample, spec if spec.degrees else candidate(spec, choice), watch)
        weights = found.weights[:, choice if spec.degrees else 0]
        rows = design.held_out_rows(fold)
        fitted = sample.encoding.evaluate(design.inputs, rows, weights)
        held_out.append(rows)
        predicted.append(in_own_units(fitted, smearing_factor(design, sample, weights)))
        notes += [note for note in found.notes if note.code != "descent-converged"]
    rows, predictions = np.concatenate(held_out), np.concatenate(predicted)
    return CrossValidation(
        folds=tuple(score(problem.target[r], p) for r, p in zip(held_out, predicted, strict=True)),
        pooled=score(problem.target[rows], predictions),
        rows=rows,
        predictions=predictions,
        is_nested=spec.is_tuned,
        notes=tuple({note.code: note for note in notes}.values()),
    )


def _choose_inside(
    design: Design, spec: ModelSpec, folds: list[Fold], progress: Progress
) -> list[int]:
    """For each outer fold, the candidate that its own training rows would pick."""
    # Leaving out block i and then j trains on the same rows as j and then i: solve those once.
    uses: dict[Blocks, list[tuple[int, Fold]]] = {}
    for outer, fold in enumerate(folds):
        for inner in design.folds(fold.train):
            uses.setdefault(inner.train, []).append((outer, inner))
    errors = np.zeros((len(folds), len(spec.degrees or spec.alphas)))
    for done, (blocks, users) in enumerate(uses.items()):
        progress(done / len(uses))
        sample = design.sample(blocks)
        weights = solve(design, sample, spec).weights
        for outer, inner in users:
            errors[outer] += design.held_out_errors(inner, sample, weights)
    return [best_of(row, design) for row in errors]
