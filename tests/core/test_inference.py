"""Evidence and diagnostics, against R's `lm` and statsmodels."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.stats.diagnostic import linear_reset

from regression_core import InputError, ModelSpec, diagnose, evidence, fit, standard_errors
from regression_core.exploring.findings import FINE, findings
from tests.problems import dataset, messy_frame, problem_of
from tests.shared_data import reference


def close(expected):
    return pytest.approx(expected, rel=1e-8, abs=0)


def r_problem(name):
    if name == "wine":
        return problem_of(dataset("winequality-red"), "quality")
    if name == "penguins":
        features = ("species", "sex", "flipper_length_mm")
        return problem_of(dataset(name), "body_mass_g", features=features, missing="drop")
    cars, features = dataset("auto-mpg", na_values="?"), ("horsepower", "weight", "origin")
    return problem_of(cars, "mpg", features=features, categorical=("origin",))


def by_our_names(values):
    def ours(name):
        for factor in ("species", "sex", "factor(origin)"):
            if name.startswith(factor):
                return f"{factor.removeprefix('factor').strip('()')}[{name.removeprefix(factor)}]"
        return name.strip("`").replace("(Intercept)", "intercept")

    return {ours(name): value for name, value in values.items()}


def assert_summary_matches(found, known):
    columns = {"estimate": "coefficients", "std_error": "std_errors", "t": "t", "p": "p"}
    for ours, theirs in columns.items():
        assert found.terms[ours].to_dict() == close(by_our_names(known[theirs]))
    ours = found.residual_sd, found.r2, found.adjusted_r2, found.f, found.f_p, *found.f_degrees
    names = "residual_sd", "r_squared", "adj_r_squared", "f_statistic", "f_p"
    assert ours == close((*(known[name] for name in names), *known["f_df"]))


@pytest.mark.parametrize("name", ["wine", "penguins", "auto_mpg"])
def test_every_statistic_matches_r(name):
    known, problem = reference(f"lm_{name}"), r_problem(name)
    found = evidence(problem, problem.form)
    assert_summary_matches(found, known)
    assert found.terms.low.to_dict() == close(by_our_names(known["ci_low"]))
    assert found.terms.high.to_dict() == close(by_our_names(known["ci_high"]))
    assert found.terms.vif[1:].to_dict() == close(by_our_names(known["vif_by_column"]))
    assert (found.aic, found.bic) == close((known["aic"], known["bic"]))
    robust = evidence(problem, problem.form, robust=True).terms.std_error
    assert robust.to_dict() == close(by_our_names(known["hc3_std_errors"]))

    rows = diagnose(problem, problem.form)
    test = known["breusch_pagan"]
    assert tuple(vars(rows.uneven_spread).values()) == close(tuple(test.values()))
    numbers = problem.row_numbers(rows.rows)
    for values, key in [(rows.cooks_distance, "cooks_distance"), (rows.leverage, "leverage")]:
        top = {row["row"]: row["value"] for row in known[f"top5_{key}"]}
        assert pd.Series(values, numbers)[list(top)].to_dict() == close(top)
    assert list(numbers[rows.most_influential(5)]) == [
        r["row"] for r in known["top5_cooks_distance"]
    ]

    for case in known["intervals"]:
        bands = found.fit.model.intervals(pd.DataFrame([case["inputs"]]))
        assert np.ravel(bands.confidence) == close(case["confidence"])
        assert np.ravel(bands.prediction) == close(case["prediction"])


@pytest.mark.parametrize("units", ["raw_units", "standardized"])
def test_prostate_matches_the_textbook(units):
    known, frame = reference("prostate_esl"), dataset("prostate")
    features = list(frame.columns[:8])
    if units == "standardized":
        frame[features] = (frame[features] - frame[features].mean()) / frame[features].std()
    train, test = frame[frame.train == "T"], frame[frame.train == "F"]
    problem = problem_of(train, "lpsa", test=test, features=tuple(features))
    found = evidence(problem, problem.form)
    assert_summary_matches(found, known[units])
    assert found.fit.test.mse == close(known["test_error"])


@pytest.mark.parametrize(
    ("formula", "changes"),
    [
        ("y ~ a + c + I(a**2) + a:c + I(c**2)", {"degree": 2, "interactions": True}),
        ("y ~ a + c + a:c", {"interactions": True}),
        ("y ~ 0 + a + c + I(a**2) + I(c**2)", {"degree": 2, "intercept": False}),
        ("np.log(y) ~ a + c", {"log_target": True}),
    ],
)
def test_other_forms_match_statsmodels(formula, changes):
    frame = messy_frame(1)
    problem = problem_of(frame, features=("a", "c"))
    form, theirs = replace(problem.form, **changes), smf.ols(formula, frame).fit()
    found = evidence(problem, form)
    assert found.terms.estimate.to_numpy() == close(theirs.params.to_numpy())
    assert found.terms.p.to_numpy() == close(theirs.pvalues.to_numpy())
    assert found.f == close(theirs.fvalue)
    assert found.r2 == close(1 - theirs.ssr / theirs.centered_tss)
    sizes = theirs.params * theirs.model.exog.std(axis=0) / theirs.model.endog.std()
    assert found.terms.standardised.dropna().to_numpy() == close(sizes[sizes != 0].to_numpy())
    assert evidence(problem, form, True).terms.std_error.to_numpy() == close(
        theirs.HC3_se.to_numpy()
    )
    rows = diagnose(problem, form)
    assert rows.standardised == close(theirs.get_influence().resid_studentized_internal)
    if form.intercept:
        reset = linear_reset(theirs, power=3, use_f=True).pvalue
        assert rows.curvature.p == pytest.approx(reset, rel=1e-6)


def test_filled_numbers_never_feed_a_p_value():
    rng = np.random.default_rng(0)
    real = rng.normal(size=1000)
    frame = pd.DataFrame({"real": real, "useless": real + rng.normal(size=1000) / 3})
    frame["y"] = real + rng.normal(size=1000) / 3
    frame.loc[::2, "real"] = np.nan
    problem = problem_of(frame)
    found = evidence(problem, problem.form)
    assert found.terms.t.to_numpy() == close(
        smf.ols("y ~ real + useless", frame).fit().tvalues.values
    )
    assert [note.code for note in found.notes] == ["complete_rows"]
    assert standard_errors(fit(problem, ModelSpec(problem.form))) is None

    frame.loc[7:, "real"] = np.nan
    sparse = problem_of(frame)
    with pytest.raises(InputError, match="Leave out “real”"):
        evidence(sparse, sparse.form)


def test_a_penalised_fit_has_no_standard_errors():
    problem = problem_of(messy_frame(0).dropna())
    assert standard_errors(fit(problem, ModelSpec(problem.form, "ridge"))) is None


@pytest.mark.parametrize(("degree", "reason"), [(1, "perfect_fit"), (3, "no_residual_freedom")])
def test_no_noise_means_no_p_values(degree, reason):
    problem = problem_of(pd.DataFrame({"x": [1, 2, 3, 5], "y": [0.3, 0.5, 0.7, 1.1]}))
    found = evidence(problem, replace(problem.form, degree=degree))
    assert found.terms.p.isna().all()
    assert [note.code for note in found.notes] == [reason]


def test_a_dependent_column_is_named_and_the_fit_goes_on():
    floors = ("1st Flr SF", "2nd Flr SF", "Low Qual Fin SF")
    problem = problem_of(dataset("ames"), "SalePrice", features=(*floors, "Gr Liv Area"))
    result = fit(problem, ModelSpec(problem.form))
    assert result.notes[0].text.startswith(
        "Gr Liv Area = 1st Flr SF + 2nd Flr SF + Low Qual Fin SF,"
    )
    without = fit(problem, ModelSpec(replace(problem.form, features=floors)))
    np.testing.assert_allclose(result.coefficients, [*without.coefficients, np.nan], rtol=1e-9)


def test_the_square_of_a_dependent_column_is_estimated_without_it():
    frame = messy_frame(2).dropna().eval("s = a + 10000 * c + 3")
    problem = problem_of(frame, features=("a", "c", "s"))
    found = evidence(problem, replace(problem.form, degree=2)).terms.dropna(subset="estimate")
    theirs = smf.ols("y ~ a + c + I(a**2) + I(c**2) + I(s**2)", frame).fit(method="qr")
    np.testing.assert_allclose(found.estimate, theirs.params, rtol=1e-7)
    np.testing.assert_allclose(found.std_error, theirs.bse, rtol=1e-7)


def test_hc3_is_blank_only_for_a_level_with_one_row():
    problem = problem_of(messy_frame(0).fillna(1).drop(index=3))
    errors = evidence(problem, problem.form, robust=True).terms.std_error
    assert list(errors.index[errors.isna()]) == ["kind[z]"]


@pytest.mark.parametrize(
    ("name", "found"),
    [("I", set()), ("II", {"curve"}), ("III", {"outlier", "influence"}), ("IV", {"leverage"})],
)
def test_anscombes_sets_share_a_line_but_not_a_diagnosis(name, found):
    problem = problem_of(dataset("anscombe").query("dataset == @name"))
    assert fit(problem, ModelSpec(problem.form)).coefficients == pytest.approx([3, 0.5], abs=0.003)
    notes = vars(findings(diagnose(problem, problem.form))).values()
    assert {note.code for note in notes} - {FINE} == found


@pytest.mark.parametrize("blank_in_training", [0, 0.1])
@pytest.mark.parametrize("blank_in_new_rows", [False, True])
def test_prediction_intervals_cover_95_percent_with_blanks_too(
    blank_in_training, blank_in_new_rows
):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.normal(size=8000), "z": rng.normal(size=8000)})
    frame["y"] = 10 * frame.x + frame.z + rng.normal(size=8000) / 2
    train, new = frame[:4000].copy(), frame[4000:]
    train["x"] = train.x.mask(rng.random(4000) < blank_in_training)
    problem = problem_of(train)
    model = fit(problem, ModelSpec(problem.form)).model
    low, high = model.intervals(new.assign(x=np.nan) if blank_in_new_rows else new).prediction
    assert new.y.between(low, high).mean() == pytest.approx(0.95, abs=0.015)
