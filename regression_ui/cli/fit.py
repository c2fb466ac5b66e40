"""`fit`: fit, score and save one model."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from regression_core import (
    CrossValidation,
    Fit,
    InputError,
    ModelSpec,
    Problem,
    Scores,
    cross_validate,
    fit,
    standard_errors,
)
from regression_core.export import Export, script, to_json, to_pickle, usage
from regression_core.naming import distinct, model_name
from regression_core.notes import listed
from regression_ui import text
from regression_ui.cli import files
from regression_ui.cli.request import on_features, preparation_of, spec_of
from regression_ui.cli.terminal import aligned, show, show_json


def _report(export: Export) -> bytes:
    from regression_ui.report import report

    return report(export).encode()


_BUILDERS: dict[str, Callable[[Export], bytes]] = {
    ".pkl": lambda export: to_pickle(export.document()),
    ".json": lambda export: to_json(export.document()),
    ".py": lambda export: script(export).encode(),
    ".html": _report,
}


def run(arguments: Namespace) -> None:
    preparation, spec = preparation_of(arguments), spec_of(arguments)
    builders = {path: _builder(path) for path in arguments.out}
    files.check_outputs(arguments.out, list(filter(None, [arguments.file, arguments.test_file])))
    table, test = files.open_table(arguments.file, arguments), None
    if arguments.test_file is not None:
        test = files.open_table(arguments.test_file, arguments, table.reading)
    problem = Problem(table, preparation, test)
    spec = on_features(spec, problem.form)
    fitted = fit(problem, spec)
    validation, fold_notes = _validate(fitted, spec)
    result = _result(fitted, validation, fold_notes)
    export = Export(problem, spec, with_test_rows=arguments.refit)
    files.write_all({path: build(export) for path, build in builders.items()})
    if arguments.json:
        show_json(result)
    else:
        show(_summary(result, fitted, validation) + _saved(export, list(builders)))


def _builder(path: str) -> Callable[[Export], bytes]:
    if (ending := Path(path).suffix.lower()) not in _BUILDERS:
        message = f"Cannot write {path}: the endings that --out knows are {listed(_BUILDERS)}."
        raise InputError("bad_output", message)
    return _BUILDERS[ending]


def _validate(fitted: Fit, spec: ModelSpec) -> tuple[CrossValidation | None, list[str]]:
    """With whatever the folds have to say that the fit itself has not."""
    try:
        validation = cross_validate(fitted.problem, spec)
    except InputError as error:
        return None, [f"There is no cross-validated score, because a fold failed. {error}"]
    said = {note.code for note in fitted.notes}
    return validation, [f"In a fold: {n.text}" for n in validation.notes if n.code not in said]


def _result(fitted: Fit, validation: CrossValidation | None, in_folds: list[str]) -> dict[str, Any]:
    problem, errors = fitted.problem, standard_errors(fitted)
    labels, has_intercept = distinct(fitted.labels[1:]), fitted.spec.form.intercept
    test_notes = problem.test_table.notes if problem.test_table else ()
    notes = [*problem.table.notes, *test_notes, *problem.notes, *fitted.notes]
    return {
        "model": model_name(fitted.spec),
        "target": problem.target_name,
        "rows": {"train": fitted.train.rows, "test": len(problem.rows.test)},
        "features": list(fitted.spec.form.features),
        "alpha": fitted.spec.alpha,
        "intercept": float(fitted.coefficients[0]),
        "intercept_std_error": float(errors[0]) if errors is not None and has_intercept else None,
        "coefficients": dict(zip(labels, fitted.coefficients[1:].tolist(), strict=True)),
        "std_errors": None
        if errors is None
        else dict(zip(labels, errors[1:].tolist(), strict=True)),
        "train": _scores(fitted.train),
        "test": _scores(fitted.test) if fitted.test else None,
        "cv": _folds(validation) if validation else None,
        "notes": [note.text for note in notes] + in_folds,
    }


def _folds(validation: CrossValidation) -> dict[str, Any]:
    return {
        "r2": [fold.r2 for fold in validation.folds],
        "mse": [fold.mse for fold in validation.folds],
        **{f"pooled_{name}": value for name, value in _scores(validation.pooled).items()},
        "nested": validation.is_nested,
    }


def _scores(scores: Scores) -> dict[str, float | None]:
    return {"r2": scores.r2, "mse": scores.mse, "rmse": scores.rmse, "mae": scores.mae}


def _summary(result: dict[str, Any], fitted: Fit, validation: CrossValidation | None) -> list[str]:
    errors = result["std_errors"] or {}
    terms = [("intercept", result["intercept"], result["intercept_std_error"])]
    terms = terms if fitted.spec.form.intercept else []
    terms += [(label, value, errors.get(label)) for label, value in result["coefficients"].items()]
    table = [("term", "coefficient", "std error")]
    table += [(label, text.number(value, 6), text.number(error)) for label, value, error in terms]
    folds = f"{fitted.problem.rows.fold_count} folds"
    scored = {
        "training": fitted.train,
        folds: validation and validation.pooled,
        "test": fitted.test,
    }
    scores = [
        (name, f"{s.rows:,}", text.r_squared(s.r2), text.number(s.rmse), text.number(s.mae))
        for name, s in scored.items()
        if s
    ]
    return [
        f"{result['model']}: {result['target']} from {listed(result['features'])}",
        "",
        *aligned([row[: 3 if errors else 2] for row in table]),
        "",
        *aligned([("scored on", "rows", "R²", "RMSE", "MAE"), *scores]),
        *[""] * bool(result["notes"]),
        *(f"Note: {note}" for note in result["notes"]),
    ]


def _saved(export: Export, paths: list[str]) -> list[str]:
    lines = ["", f"Saved {', '.join(paths)}, fitted on {export.fitted_on}."] if paths else []
    for path in [path for path in paths if path.lower().endswith(".pkl")][:1]:
        lines += ["", *usage(export, path).split("\n")]
    return lines
