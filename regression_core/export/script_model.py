"""The part of a script that builds the same terms and fits the same model to them."""

import numpy as np

from regression_core.design.encoding import Encoding
from regression_core.export.term_order import sklearn_order
from regression_core.fitting import Fit
from regression_core.spec import ModelSpec
from regression_core.table.loading import wrapped


def model_lines(fitted: Fit) -> list[list[str]]:
    """Paragraphs of code that fit `model` to `train`."""
    spec, encoding = fitted.spec, fitted.design.encoding
    target = "np.log(train[TARGET])" if spec.form.log_target else "train[TARGET]"
    left_out = _left_out(fitted)
    if len(left_out) == len(encoding.terms) - 1:
        constant = "" if encoding.intercept else 'strategy="constant", constant=0'
        terms, building = [], [f"model = DummyRegressor({constant})"]
    else:
        terms, building = _terms(encoding), _model(fitted, left_out)
    fitting = [f"model.fit(train, {target})"]
    if spec.form.log_target:
        fitting += [
            "# Duan's smearing factor turns exp(predicted log), a median, into a mean.",
            f"smearing = np.exp({target} - model.predict(train)).mean()",
        ]
    return [terms, building + fitting]


def _terms(encoding: Encoding) -> list[str]:
    lines, branches = [], []
    if encoding.numbers:
        lines += _number_steps(encoding)
        separately = encoding.degree > 1 and not encoding.interactions
        branches.append(
            "*[(numbers, [name]) for name in NUMBERS]" if separately else "(numbers, NUMBERS)"
        )
    if encoding.categories:
        lines.append('levels = OneHotEncoder(drop="first", handle_unknown="ignore")')
        if encoding.intercept:
            branches.append("(levels, CATEGORIES)")
        else:
            lines.append("# With no intercept to stand for its first level, one category keeps it.")
            branches.append('(OneHotEncoder(handle_unknown="ignore"), CATEGORIES[:1])')
            branches.append("(levels, CATEGORIES[1:])")
    return lines + wrapped(
        "terms = make_column_transformer(", [*branches, "sparse_threshold=0"], ")"
    )


def _number_steps(encoding: Encoding) -> list[str]:
    steps = ['SimpleImputer(strategy="median", keep_empty_features=True)']
    steps.append("MinMaxScaler((-1, 1))" if encoding.intercept else "MaxAbsScaler()")
    if encoding.degree > 1:
        steps.append(f"PolynomialFeatures({encoding.degree}, include_bias=False)")
    elif encoding.interactions:
        steps.append("PolynomialFeatures(2, interaction_only=True, include_bias=False)")
    return ["numbers = make_pipeline(", *(f"    {step}," for step in steps), ")"]


def _is_unpenalised(spec: ModelSpec) -> bool:
    return spec.method == "ols" or spec.alpha == 0


def _sets_terms_aside(spec: ModelSpec) -> bool:
    return spec.method == "ols" and not spec.minimum_norm


def _left_out(fitted: Fit) -> list[int]:
    """Among scikit-learn's columns, those that our solver gave no part."""
    if _sets_terms_aside(fitted.spec):
        terms = set(fitted.sample.independent.dropped.tolist())
    else:
        terms = set((np.flatnonzero(fitted.sample.standardised.spreads == 0) + 1).tolist())
    order = sklearn_order(fitted.design.encoding)
    return [position for position, term in enumerate(order) if term in terms]


def _model(fitted: Fit, left_out: list[int]) -> list[str]:
    spec, steps, lines = fitted.spec, ["terms"], []
    if left_out:
        lines.append("# These terms are constant or follow from the others, so they add nothing.")
        lines += wrapped("needless = [", map(str, left_out), "]")
        lines.append('prune = make_column_transformer(("drop", needless), remainder="passthrough")')
        steps.append("prune")
    if not _sets_terms_aside(spec):
        steps.append(
            "StandardScaler()" if spec.form.intercept else "StandardScaler(with_mean=False)"
        )
    if spec.method == "descent":
        lines.append("# No row can make a step of this size overshoot.")
        lines.append(f"columns = make_pipeline({', '.join(steps)}).fit_transform(train)")
        lines.append("rate = 1 / (np.square(columns).sum(axis=1).max() + 1)")
    elif _is_unpenalised(spec):
        lines.append("# The default tol would drop the faintest directions of the data in silence.")
    estimator, arguments = _estimator(spec, len(fitted.design.rows))
    arguments += [] if spec.form.intercept else ["fit_intercept=False"]
    lines += wrapped(f"solver = {estimator}(", arguments, ")")
    return [*lines, f"model = make_pipeline({', '.join(steps)}, solver)"]


def _estimator(spec: ModelSpec, rows: int) -> tuple[str, list[str]]:
    if spec.method == "descent":
        penalty = f"alpha={spec.descent.l2!r}" if spec.descent.l2 else "penalty=None"
        schedule = ['learning_rate="adaptive"', "eta0=rate", "n_iter_no_change=20", "tol=0"]
        return "SGDRegressor", [penalty, *schedule, "max_iter=10_000", "random_state=0"]
    if _is_unpenalised(spec):
        return "LinearRegression", ["tol=1e-15" if _sets_terms_aside(spec) else "tol=1e-11"]
    if spec.l1_share == 0:
        # Ridge penalises the sum of squared errors, and the elastic net their mean.
        factor = "" if spec.method == "ridge" else f" * {rows}"
        return "Ridge", [f"alpha={spec.alpha!r}{factor}", 'solver="svd"']
    thorough = ["tol=1e-12", "max_iter=1_000_000", "precompute=True"]
    if spec.method == "lasso":
        return "Lasso", [f"alpha={spec.alpha!r}", *thorough]
    return "ElasticNet", [f"alpha={spec.alpha!r}", f"l1_ratio={spec.l1_ratio!r}", *thorough]
