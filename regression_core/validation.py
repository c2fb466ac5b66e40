"""How well a whole recipe predicts rows that it has not seen, tuning included."""

from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.candidates import candidate, solve, spell_out
from regression_core.cores import side_by_side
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

    def predict(job: tuple[Fold, int]) -> tuple[Indices, Floats, tuple[Note, ...]]:
        fold, choice = job
        sample = design.sample(fold.train)
        found = solve(design, sample, spec if spec.degrees else candidate(spec, choice))
        weights, rows = found.weights[:, choice if spec.degrees else 0], design.held_out_rows(fold)
        fitted = sample.encoding.evaluate(design.inputs, rows, weights)
        return rows, in_own_units(fitted, smearing_factor(design, sample, weights)), found.notes

    jobs, size = zip(folds, choices, strict=True), design.fold_size + 10 * len(design.rows)
    results = side_by_side(predict, jobs, size, part_of(progress, 3, 4))
    held_out, predicted, said = zip(*results, strict=True)
    notes = [note for some in said for note in some if note.code != "descent-converged"]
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

    def score_on(blocks: Blocks) -> list[tuple[int, Floats]]:
        sample = design.sample(blocks)
        weights = solve(design, sample, spec).weights
        return [(o, design.held_out_errors(inner, sample, weights)) for o, inner in uses[blocks]]

    errors = np.zeros((len(folds), len(spec.degrees or spec.alphas)))
    for scored in side_by_side(score_on, uses, design.fold_size, progress):
        for outer, found in scored:
            errors[outer] += found
    return [best_of(row, design) for row in errors]
