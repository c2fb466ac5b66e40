"""From the flags of `fit` to the core's requests."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from regression_core import DescentSettings, Form, InputError, ModelSpec, Preparation, Split
from regression_core.notes import listed
from regression_core.spec import PENALISED, SplitKind
from regression_ui.cli.arguments import DESCENTS

_TAKEN_BY = {
    "alpha": PENALISED,
    "l1_ratio": ("elasticnet",),
    "batch_size": ("minibatch",),
    **dict.fromkeys(("rate", "schedule", "epochs", "no_standardize"), DESCENTS),
}


def preparation_of(arguments: Namespace) -> Preparation:
    return Preparation(
        arguments.target,
        features=tuple(arguments.feature) or None,
        categorical=tuple(arguments.categorical),
        label=arguments.label,
        missing=arguments.missing,
        drop_duplicates=arguments.drop_duplicates,
        log_target=arguments.log_target,
        split=_split(arguments),
    )


def spec_of(arguments: Namespace) -> ModelSpec:
    """Still without features, so that it can be checked before the file is read."""
    for name, models in _TAKEN_BY.items():
        if getattr(arguments, name) not in (None, []) and arguments.model not in models:
            flag = "--" + name.replace("_", "-")
            message = (
                f"{flag} does not apply to --model {arguments.model}, only to {listed(models)}."
            )
            raise InputError("needless_option", message)
    form = Form(
        degree=arguments.degree,
        interactions=arguments.interactions,
        intercept=not arguments.no_intercept,
    )
    if arguments.model in DESCENTS:
        return ModelSpec(form, "descent", descent=_descent(arguments))
    mix: dict[str, Any] = {} if arguments.l1_ratio is None else {"l1_ratio": arguments.l1_ratio}
    return ModelSpec(form, arguments.model, tuple(arguments.alpha), **mix)


def on_features(spec: ModelSpec, linear: Form) -> ModelSpec:
    shape = {name: getattr(spec.form, name) for name in ("degree", "interactions", "intercept")}
    return replace(spec, form=replace(linear, **shape))


def _descent(arguments: Namespace) -> DescentSettings:
    return DescentSettings(
        arguments.model,
        rate=arguments.rate,
        schedule=arguments.schedule,
        epochs=arguments.epochs,
        batch_size=arguments.batch_size,
        standardize=not arguments.no_standardize,
        seed=arguments.seed,
    )


def _split(arguments: Namespace) -> Split:
    kind: SplitKind = "random"
    if arguments.test_file is not None:
        if arguments.test_size is not None:
            raise InputError("two_splits", "Give --test-size or --test-file, but not both.")
        kind = "file"
    elif arguments.group_column:
        kind = "group"
    elif arguments.time_column or arguments.time_order:
        kind = "time"
    column, shuffle = arguments.group_column or arguments.time_column, not arguments.no_shuffle
    return Split(kind, arguments.test_size, column, arguments.folds, shuffle, arguments.seed)
