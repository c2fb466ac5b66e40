"""What is minimised, and the same alpha as other tools and books write it."""

import streamlit as st

from regression_core.exploring.shrinkage import Penalty
from regression_ui.formulas import number_latex
from regression_ui.views.sweep.scrubbing import Scrubber

_SQUARES = r"\sum_i (y_i - \hat y_i)^2"
_L1, _L2 = r"\sum_j |b_j|", r"\sum_j b_j^2"
_OBJECTIVES = {
    "ridge": rf"{_SQUARES} + \alpha {_L2}",
    "lasso": rf"\frac{{1}}{{2n}} {_SQUARES} + \alpha {_L1}",
    "elasticnet": rf"\frac{{1}}{{2n}} {_SQUARES}"
    rf" + \alpha \Big( \rho {_L1} + \frac{{1 - \rho}}{{2}} {_L2} \Big)",
}
_ESTIMATORS = {"ridge": "Ridge", "lasso": "Lasso", "elasticnet": "ElasticNet"}


def show_objective(scrubber: Scrubber) -> None:
    design, spec = scrubber.tried.design, scrubber.tried.spec
    alpha, rows = spec.alphas[scrubber.index], len(design.rows)
    penalty, is_mixed = Penalty.of(spec, alpha, rows), spec.method == "elasticnet"
    values = rf"\alpha = {number_latex(alpha, 4)}" + rf",\ \rho = {spec.l1_ratio:g}" * is_mixed
    st.latex(rf"\text{{minimise}} \quad {_OBJECTIVES[spec.method]}, \qquad {values}")
    st.caption(
        f"The sum runs over the n = {rows:,} training rows. Each b is the coefficient of a term "
        "standardised over those rows, and the intercept is not penalised."
        + " Powers are those of each number scaled to run from −1 to 1."
        * (not design.encoding.is_linear)
    )
    python, r, book = st.columns(3)
    mix = f", l1_ratio={spec.l1_ratio:g}" * is_mixed
    python.markdown("**scikit-learn**, after `StandardScaler`")
    python.code(f"{_ESTIMATORS[spec.method]}(alpha={alpha:.6g}{mix})", wrap_lines=True)
    strength, share = penalty.in_glmnet(design)
    r.markdown("**glmnet**, which calls the mix `alpha`")
    r.code(f"glmnet(x, y, alpha={share:.6g}, lambda={strength:.6g})", "r", wrap_lines=True)
    book.markdown("**Textbook**: MSE + alpha × penalty")
    weights = zip(penalty.in_textbook(), (_L1, _L2), strict=True)
    book.latex(
        r"\text{MSE}" + "".join(f" + {number_latex(w, 4)} {sum_}" for w, sum_ in weights if w)
    )
    if penalty.l2:
        st.caption(
            "glmnet scales the target to unit variance as it works, which weakens the squared "
            "part of its penalty. The values above make up for that, and give the same fit."
        )
