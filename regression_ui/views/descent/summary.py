"""What a race comes to: one sentence, and the result beside the normal equation's."""

import math

import pandas as pd
import streamlit as st

from regression_core.exploring.racing import FINISH_LINE, Clock, Race, Racer
from regression_core.notes import counted, listed
from regression_ui import text
from regression_ui.widgets import feedback

VALLEY = 10
"""The condition number from which descent is plainly seen to crawl."""

_ENDINGS = {
    "descent-converged": "Converged",
    "descent-diverged": "Diverged",
    "descent-stopped-early": "Stopped early",
    "descent-unfinished": "Not converged",
}


def sentence(race: Race, clock: Clock) -> str:
    if len(race.racers) == 1:
        return _alone(race.lead)
    arrivals = {racer: time for racer in race.racers if (time := racer.arrival(clock)) is not None}
    parts = []
    if arrivals:
        first, *rest = sorted(arrivals, key=arrivals.__getitem__)
        when = ("step {:,}" if clock == "steps" else "{:,} rows read").format(arrivals[first])
        parts.append(f"{first.name} settles within {FINISH_LINE:.0%} of the least loss by {when}")
        parts += [f"{racer.name} by {arrivals[racer]:,}" for racer in rest]
    for diverged, ending in ((True, "diverged"), (False, "did not settle")):
        late = [r.name for r in race.racers if r not in arrivals and r.run.diverged == diverged]
        parts += [f"{listed(late)} {ending}"] if late else []
    return "; ".join(parts) + "."


def show_result(race: Race) -> None:
    if len(race.racers) > 1:
        _standings(race)
    settings, run = race.lead.settings, race.lead.run
    finished = [racer for racer in race.racers if not racer.run.diverged]
    if run.diverged:
        feedback.caption(f"{race.lead.name} diverged, so it has no coefficients to show or keep.")
    exact = "Normal equation" + " with the penalty" * bool(settings.l2)
    ends = {racer.name: racer.run.parameters for racer in finished} | {exact: run.bowl.optimum}
    table = {name: race.space.coefficients(end) for name, end in ends.items()}
    if settings.standardize and not run.diverged:
        table[f"{race.lead.name}, standardised"] = run.parameters
    labels = pd.Index([term.label for term in race.space.sample.encoding.terms], name="Term")
    formats = dict.fromkeys(table, st.column_config.NumberColumn(format="%.6g"))
    st.dataframe(pd.DataFrame(table, labels), column_config=formats)
    errors = listed(
        (f"{name} {text.number(race.space.mse(end), 7)}" for name, end in ends.items()), most=7
    )
    scale = ", on the log of the target" * race.space.design.form.log_target
    feedback.caption(
        f"Coefficients are in the data's own units unless labelled. MSE on the "
        f"{counted(len(race.space.rows), 'training row')}{scale}: {errors}."
    )


def _alone(racer: Racer) -> str:
    run, verdict = racer.run, racer.run.verdict.text
    condition = run.bowl.condition_number
    # Where the shape is not why the run fell short, naming it would only mislead.
    to_blame = run.stop == "epochs" and condition >= VALLEY
    if not (run.converged or to_blame) or not math.isfinite(condition):
        return verdict
    shape = "round" if condition < 1.5 else "oval" if condition < VALLEY else "a narrow valley"
    return f"{verdict} The bowl is {shape}: condition number {text.number(condition, 3)}."


def _standings(race: Race) -> None:
    within = f"to within {FINISH_LINE:.0%}"
    rows = {
        racer.name: {
            "Rate": racer.run.plan.rate,
            f"Steps {within}": racer.arrival("steps"),
            f"Rows read {within}": racer.arrival("rows"),
            "Training loss": None if racer.run.diverged else racer.run.result.loss,
            "Ending": _ENDINGS[racer.run.verdict.code],
        }
        for racer in race.racers
    }
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("Method")
    patterns = zip(table, ("%.3g", "localized", "localized", "%.6g"), strict=False)
    formats = {name: st.column_config.NumberColumn(format=pattern) for name, pattern in patterns}
    st.dataframe(table, column_config=formats, placeholder="–")
    st.caption("After step 50, only some steps are recorded, so these counts are approximate.")
