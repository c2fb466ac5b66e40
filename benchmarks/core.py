"""`regression_core` beside scikit-learn, statsmodels and pandas, with nothing cached."""

import io
import json
import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn import linear_model as sk
from sklearn.model_selection import KFold, cross_val_score, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler

import regression_core as core
from benchmarks import tables
from benchmarks.measuring import Result, race, seconds, within
from benchmarks.peers.pipelines import encoded, usual_comparison
from regression_core.comparison import compare, usual_models
from regression_core.descent import descend
from regression_core.naming import model_name
from tests.shared_data import SHARED

FOLDS = KFold(10, shuffle=True, random_state=0)


def problem_of(frame, target="y"):
    preparation = core.Preparation(target, split=core.Split("none"))
    return core.Problem(core.Table.from_frame(frame), preparation)


def arrays(frame):
    return frame.iloc[:, :-1].to_numpy(), frame.iloc[:, -1].to_numpy()


def reading():
    def read(label, data, target=None, **options):
        def ours():
            return core.read_table(data, "table.csv").frame.iloc[:, -1].to_numpy()

        def peer():
            return pd.read_csv(io.BytesIO(data), **options).iloc[:, -1].to_numpy()

        return race(f"Read {label}", ours, "`read_csv`", peer, target, within(1e-15))

    yield read("a clean 1M x 20 CSV", tables.as_csv(tables.clean(1_000_000, 19)), 1)
    messy = tables.messy(200_000, 17).round(4).to_csv(sep=";", decimal=",", index=False).encode()
    yield read("200k x 21 with decimal commas, text and blanks", messy, sep=";", decimal=",")
    yield read("a 200 x 2,000 CSV", tables.as_csv(tables.clean(200, 1999)))
    yield read("ames.csv", tables.AMES.read_bytes())


def least_squares():
    def with_errors(frame):
        problem = problem_of(frame)
        result = core.fit(problem, core.ModelSpec(problem.form))
        return np.array([result.coefficients, core.standard_errors(result)])

    def by_scikit_learn(frame):
        found = sk.LinearRegression().fit(*arrays(frame))
        return np.append(found.intercept_, found.coef_)

    def by_statsmodels():
        found = sm.OLS(big.y, sm.add_constant(big.iloc[:, :-1])).fit()
        return np.array([found.params, found.bse])

    def against_scikit_learn(label, frame, target=None):
        work, name = (
            f"Least squares with standard errors, {label}",
            "`LinearRegression` (no errors)",
        )
        ours, peer = lambda: with_errors(frame)[0], lambda: by_scikit_learn(frame)
        return race(work, ours, name, peer, target, within(1e-8))

    big = tables.clean(1_000_000, 50)
    yield against_scikit_learn("1M x 50", big, 3)
    yield race(
        "The same", lambda: with_errors(big), "statsmodels", by_statsmodels, 15, within(1e-8)
    )
    yield against_scikit_learn("20k x 500", tables.clean(20_000, 500))
    yield against_scikit_learn("500 x 10", tables.clean(500, 10))


def diagnostics():
    frame = tables.clean(1_000_000, 20)

    def ours():
        problem = problem_of(frame)
        return core.diagnose(problem, problem.form).cooks_distance

    def peer():
        found = sm.OLS(frame.y, sm.add_constant(frame.iloc[:, :-1])).fit()
        return np.asarray(found.get_influence().cooks_distance[0])

    yield race("Leverage and Cook's distance, 1M x 20", ours, "statsmodels", peer, 2, within(1e-8))


def cross_validation():
    def folds(label, frame):
        def ours():
            problem = problem_of(frame)
            found = core.cross_validate(problem, core.ModelSpec(problem.form, "ridge", (1,)))
            return np.array([fold.r2 for fold in found.folds])

        def peer():
            features = frame.iloc[:, :-1]
            return cross_val_score(encoded(features, sk.Ridge(1)), features, frame.y, cv=FOLDS)

        return race(f"Ridge on 10 folds, {label}", ours, "a pipeline", peer, 2, within(1e-8))

    yield folds("300k x 23 with blanks and categories", tables.messy(300_000, 20))
    yield folds("150 x 9 with blanks and categories", tables.messy(150, 6).drop(columns="kind25"))


def paths():
    def path(label, frame, method, target=None):
        def swept():
            problem = problem_of(frame, frame.columns[-1])
            return core.sweep(problem, core.ModelSpec(problem.form, method))

        alphas, (features, y) = swept().values, arrays(frame)
        estimator = {
            "lasso": sk.LassoCV(alphas=alphas, cv=FOLDS),
            "elasticnet": sk.ElasticNetCV(alphas=alphas, cv=FOLDS),
            "ridge": sk.RidgeCV(alphas=alphas),
        }[method]

        def peer():
            return estimator.fit(StandardScaler().fit_transform(features), y)

        def agree(ours, theirs):
            """At the peer's choice of penalty, and to the tolerance at which it stops."""
            chosen = np.abs(alphas - theirs.alpha_).argmin()
            within(0.02)(ours.coefficients[:, chosen], theirs.coef_)

        name = f"`{type(estimator).__name__}`"
        work = f"{method.capitalize().replace('net', ' net')}, 100 penalties x 10 folds, {label}"
        return race(work, swept, name, peer, target, agree)

    tall, broad = tables.clean(200_000, 50), tables.clean(20_000, 200)
    yield path("200k x 50", tall, "lasso", 10)
    yield path("20k x 200", broad, "lasso", 2)
    yield path("red wine", pd.read_csv(tables.WINE, sep=";"), "lasso", 2)
    yield path("100 x 1,000", tables.clean(100, 1000), "lasso")
    yield path("20k x 200", broad, "elasticnet")
    yield path("200k x 50", tall, "ridge", 10)


def degrees():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.uniform(0, 10, 100_000)})
    frame["y"], tried = np.sin(frame.x) + rng.normal(size=len(frame)), tuple(range(1, 16))

    def ours():
        problem = problem_of(frame)
        return core.sweep(problem, core.ModelSpec(problem.form, degrees=tried)).fold_errors.T

    def peer():
        powers = PolynomialFeatures(include_bias=False)
        steps = make_pipeline(MinMaxScaler((-1, 1)), powers, sk.LinearRegression())
        knob = {"param_name": "polynomialfeatures__degree", "param_range": tried}
        scoring = "neg_mean_squared_error"
        return -validation_curve(steps, *arrays(frame), **knob, cv=FOLDS, scoring=scoring)[1]

    work = "Degrees 1 to 15 x 10 folds, 100k rows"
    yield race(work, ours, "`validation_curve`", peer, 100, within(1e-8))


def descent():
    features, y = arrays(tables.clean(100_000, 20))
    columns = np.ascontiguousarray(StandardScaler().fit_transform(features))
    settings = core.DescentSettings("sgd", epochs=20, tolerance=0)

    def ours():
        return descend(columns, y, settings).parameters[1:]

    def peer():
        return sk.SGDRegressor(penalty=None, max_iter=20, tol=None).fit(columns, y).coef_

    work = "Stochastic descent, 20 epochs, 100k x 20"
    yield race(work, ours, "`SGDRegressor`", peer, 2, within(0.1))


def comparison():
    def problem():
        table = core.read_table(tables.AMES.read_bytes(), "ames.csv")
        return core.Problem(table, core.Preparation("SalePrice"))

    def ours():
        fresh = problem()
        return compare(fresh, {model_name(spec): spec for spec in usual_models(fresh)})

    known = problem()
    work = "Compare the usual models, ames.csv"
    yield race(work, ours, "pipelines", lambda: usual_comparison(known), 2)


def scaling():
    """The lead here is the larger table's cost over ten times the smaller's."""

    def cost(rows):
        data = tables.as_csv(tables.messy(rows, 17))

        def work():
            problem = core.Problem(core.read_table(data, "table.csv"), core.Preparation("y"))
            core.cross_validate(problem, core.ModelSpec(problem.form, "lasso"))
            core.diagnose(problem, problem.form)

        elapsed = min(seconds(work)[0] for _ in range(3))
        tracemalloc.start()
        work()
        peak = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        return elapsed, peak

    small, large = cost(100_000), cost(1_000_000)
    work, peer = "Read, tune a lasso and diagnose, messy 1M x 21", "10 x the cost of 100k rows"
    yield Result(work, peer, large[0], 10 * small[0], 10 / 12)
    yield Result(
        "The same, peak Python and NumPy memory", peer, large[1], 10 * small[1], 10 / 12, "MB"
    )


def accuracy():
    ours, theirs = [], []
    for name, known in json.loads((SHARED / "nist/certified.json").read_text())["sets"].items():
        frame = core.read_table((SHARED / f"nist/{name}.csv").read_bytes(), name).frame
        problem, first = problem_of(frame), int(not known["intercept"])
        form = replace(problem.form, degree=known.get("degree", 1), intercept=known["intercept"])
        powers = PolynomialFeatures(form.degree).fit_transform(frame.drop(columns="y"))[:, first:]
        certified = np.array(known["coefficients"], dtype=float)
        ours += list(core.fit(problem, core.ModelSpec(form)).coefficients[first:] / certified - 1)
        theirs += list(sm.OLS(frame.y, powers).fit(method="qr").params / certified - 1)
    digits = [-np.log10(np.abs(errors).max()) for errors in (ours, theirs)]
    work = "Worst coefficient of the 11 NIST sets"
    yield Result(work, "statsmodels, by QR", *digits, 11 / digits[1], "digits", more_is_better=True)


BENCHMARKS = (
    reading,
    least_squares,
    diagnostics,
    cross_validation,
    paths,
    degrees,
    descent,
    comparison,
    scaling,
    accuracy,
)
