"""The main chart: every degree's fit, errors and coefficients, and what they come to."""

import numpy as np

from regression_core import Sweep
from regression_core.exploring.refitting import RESAMPLES, resampled_weights
from regression_core.limits import MAX_DEGREE, MAX_TERMS
from regression_core.notes import counted
from regression_ui.figures.candidates import Extras, fit_panel, has_curve, thinning_note
from regression_ui.figures.degrees import (
    degree_error_panel,
    degree_knob,
    last_safe,
    size_panel,
)
from regression_ui.live import Scene
from regression_ui.views.sweep.scrubbing import Scrubber, errors_on_test, standing, sweep_scene
from regression_ui.views.sweep.truth import true_curve
from regression_ui.widgets import controls, feedback


def choose_refits(tried: Sweep) -> bool:
    return has_curve(tried.design) and controls.toggle(
        "Refits",
        controls.setting("overfitting.refits", False),
        help=f"The same degree fitted to {RESAMPLES} resamples of the training rows. The wider "
        "they fan out, the more the curve owes to chance.",
    )


def show_picture(scrubber: Scrubber, with_refits: bool, with_test: bool) -> None:
    tried, refits = scrubber.tried, None
    with feedback.progress_bar("Refitting") as progress:
        if with_refits:
            refits = resampled_weights(tried, progress)
    extras = Extras(with_test, not with_refits, true_curve(scrubber.workspace), refits)
    guide = (
        f"{_how_to_read(tried, with_refits)} {_why_it_stops(tried)} {thinning_note(tried.design)}"
    )
    scrubber.show(_sentence(tried), guide, lambda: _scene(tried, extras), with_refits, with_test)


def term_counts(tried: Sweep) -> list[int]:
    """At each degree, not counting the intercept."""
    powers = tried.design.encoding.term_degrees[1:]
    return [int(np.count_nonzero(powers <= degree)) for degree in tried.spec.degrees]


def _scene(tried: Sweep, extras: Extras) -> Scene:
    knob = degree_knob(tried)
    errors = degree_error_panel(tried, knob, errors_on_test(tried, extras.test))
    panels = [fit_panel(tried, extras, 1.4), errors, size_panel(tried)]
    return sweep_scene(tried, knob, panels, _remarks(tried), extras.test)


def _sentence(tried: Sweep) -> str:
    best, last = tried.best, last_safe(tried)
    if last < best:
        return (
            f"Degree {tried.simplest} is about as good as any; beyond {last} the model fits noise, "
            f"and {best} scores best only by luck."
        )
    sentence = f"Degree {best} predicts best" if best else "Degree 0, the plain mean, predicts best"
    if tried.simplest < best:
        sentence += f", and {tried.simplest} is within one standard error"
    if last < tried.spec.degrees[-1]:
        return f"{sentence}; beyond {last} the model fits noise."
    return f"{sentence}; even {last} does not clearly overfit." if best < last else f"{sentence}."


def _remarks(tried: Sweep) -> list[str]:
    powers, remarks = tried.design.encoding.term_degrees, []
    kept = None if tried.spec.is_penalised else powers[tried.design.sample().independent.kept]
    for degree, terms in enumerate(term_counts(tried)):
        remark = f"{standing(tried, degree)}, with {counted(terms + 1, 'coefficient')}."
        if kept is not None and (fixed := np.count_nonzero(kept <= degree)) <= terms:
            remark += f" Not unique: the rows fix only {fixed}, so this is the minimum-norm fit."
        remarks.append(remark)
    return remarks


def _how_to_read(tried: Sweep, with_refits: bool) -> str:
    folds = counted(len(tried.fold_errors), "fold")
    if with_refits:
        fit = "The faint curves are refits on resamples of the training rows."
    elif has_curve(tried.design):
        fit = "The thick curve fits all training rows; the thin one never saw the amber ones."
    else:
        fit = "The amber rows are predicted by a fit that never saw them."
    return (
        f"{fit} Validation is the mean error on held-out rows over {folds}, with bars of one "
        "standard error (SE). Triangles are off the scale."
    )


def _why_it_stops(tried: Sweep) -> str:
    highest = tried.spec.degrees[-1]
    if not tried.design.encoding.numbers:
        return "Categories have no powers, so there is only the mean (0) and their effects (1)."
    if highest == 1:
        return f"Degree 2 would pass the limit of {MAX_TERMS:,} terms: choose fewer features."
    return (highest < MAX_DEGREE) * (
        f"The sweep stops at degree {highest}, with {counted(term_counts(tried)[-1], 'term')}, to "
        f"stay quick and within the limit of {MAX_TERMS:,}. Fewer features go higher."
    )
