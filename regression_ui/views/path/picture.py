"""The main chart: the paths, the error, and either the fit or the penalty's geometry."""

from regression_core import Sweep
from regression_core.exploring.shrinkage import freedom
from regression_core.notes import counted
from regression_ui import text
from regression_ui.figures import path as figures
from regression_ui.figures.candidates import Extras, fit_panel, thinning_note
from regression_ui.figures.constraint import constraint_panel
from regression_ui.live import Scene
from regression_ui.views.sweep.scrubbing import Scrubber, errors_on_test, standing, sweep_scene
from regression_ui.views.sweep.truth import true_curve
from regression_ui.widgets import controls
from regression_ui.widgets.controls import setting


def choose_pair(tried: Sweep) -> tuple[int, int] | None:
    """The two terms whose geometry is to be shown, if it is."""
    if len(tried.coefficients) < 2 or not controls.toggle(
        "Geometry",
        setting("regularization_path.geometry", False),
        help="Why lasso gives exact zeros and ridge does not, seen for two coefficients.",
    ):
        return None
    names, ranked = figures.term_names(tried), figures.by_importance(tried).tolist()
    terms = {term: names[term] for term in ranked}
    with controls.popover("Pair"):
        first = controls.select("Across", setting("regularization_path.across", ranked[0]), terms)
        del terms[first]
        # A term that the best alpha sets to zero shows the diamond's corner at work.
        usual = min(terms, key=lambda term: bool(tried.coefficients[term, tried.best]))
        return first, controls.select("Up", setting("regularization_path.up", usual), terms)


def show_picture(scrubber: Scrubber, pair: tuple[int, int] | None, with_test: bool) -> None:
    tried = scrubber.tried
    extras = Extras(with_test, truth=true_curve(scrubber.workspace), dot_scale=0.65)
    guide = _how_to_read(tried, pair is not None)
    scrubber.show(_sentence(tried), guide, lambda: _scene(tried, extras, pair), pair, with_test)


def _how_to_read(tried: Sweep, with_geometry: bool) -> str:
    if not with_geometry:
        return (
            "Each path is one term's coefficient as the penalty lets go. Validation is the mean "
            f"error over {counted(len(tried.fold_errors), 'fold')}, with bars of one standard "
            f"error (SE). {thinning_note(tried.design)}"
        )
    corner = "At a corner, one coefficient is exactly zero."
    return (
        "The penalty confines the pair to the violet shape, and the solution is where the lowest "
        f"contour of the loss touches it. {corner if tried.spec.l1_share else 'It has no corners.'}"
        + " The other terms follow their own paths, which moves the contours."
        * (len(tried.coefficients) > 2)
    )


def _scene(tried: Sweep, extras: Extras, pair: tuple[int, int] | None) -> Scene:
    knob = figures.alpha_knob(tried)
    errors = figures.alpha_error_panel(tried, knob, errors_on_test(tried, extras.test))
    panels = [figures.path_panel(tried, knob), errors]
    if pair:
        panels.append(constraint_panel(tried, *pair))
    else:
        panels += [fit_panel(tried, extras, 1), figures.bar_panel(tried)]
    remarks = [
        f"{standing(tried, index)}, with {_left(tried, left)}."
        for index, left in enumerate(freedom(tried))
    ]
    return sweep_scene(tried, knob, panels, remarks, extras.test)


def _sentence(tried: Sweep) -> str:
    best, simplest = tried.best, tried.simplest
    left = tried.design.problem.memo.get((freedom, tried.spec), lambda: freedom(tried))
    alpha, simpler = (text.number(tried.values[index], 3) for index in (best, simplest))
    if len(left) == 1:
        return f"Alpha {alpha} leaves {_left(tried, left[0])}. Type more alphas to compare."
    edge = {0: ", the strongest tried,", len(left) - 1: ", the weakest tried,"}.get(best, "")
    sentence = f"Alpha {alpha}{edge} predicts best, with {_left(tried, left[best])}"
    if simplest < best:
        return f"{sentence}; alpha {simpler} does about as well with {round(left[simplest], 1):g}."
    return f"{sentence}."


def _left(tried: Sweep, left: float) -> str:
    if tried.spec.l1_share:
        return f"{left:,.0f} of {counted(len(tried.coefficients), 'term')}"
    return f"{left:.1f} degrees of freedom"
