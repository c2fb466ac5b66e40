"""A prediction for typed values, with its intervals."""

from datetime import date

import numpy as np
import pandas as pd
import streamlit as st

from regression_core import Fit, InputError, Model
from regression_core.design.features import EPOCH, Category, Level, Number, level_name
from regression_core.exploring.effects import typical_row
from regression_ui import text
from regression_ui.widgets import controls
from regression_ui.widgets.controls import setting

_ALL_AT_ONCE = 12


def show_prediction(fitted: Fit) -> None:
    model, row = fitted.model_without_medians, typical_row(fitted.design)
    names = list(fitted.spec.form.features)
    if len(names) > _ALL_AT_ONCE:
        names = controls.multiselect(
            "Features to set",
            setting("fit_line.inputs", names[:4], list[str]),
            names,
            help="The others stay at their mean, or their commonest level.",
        )
    with st.container(horizontal=True):
        row |= {name: _ask(model.encoding.feature(name), row[name]) for name in names}
    _answer(model, pd.DataFrame([row]))


def _ask(feature: Number | Category, typical: Level) -> Level:
    name, label = f"fit_line.value.{feature.name}", text.markdown(feature.name)
    if isinstance(feature, Category):
        options = {level: level_name(level) for level in feature.levels}
        return controls.select(label, setting(name, typical, Level), options, width=190)
    start = float(typical or 0)
    if feature.is_date:
        bound = setting(name, _day(start), date)
        day = st.date_input(
            label, min_value=date.min, max_value=date.max, width=190, **bound.widget()
        )
        return float((day - EPOCH.date()).days)
    # As many digits as tell the feature's values apart.
    step = 10.0 ** np.floor(np.log10((feature.high - feature.low) or abs(start) or 1) - 1)
    bound_number = setting(name, float(f"{round(start / step) * step:.12g}"))
    return float(controls.number(label, bound_number, step=float(step), format="%.12g", width=190))


def _answer(model: Model, row: pd.DataFrame) -> None:
    prediction, bands = model.predict(row)[0], model.intervals(row)
    if not np.isfinite(prediction):
        raise InputError("overflow", "These values are too far out for a prediction.")
    with st.container(horizontal=True):
        st.metric(f"Predicted {text.markdown(model.target)}", text.number(prediction, 5))
        if bands:
            meaning = "Where the target of one new row with these values should fall."
            st.metric("95% prediction interval", _span(bands.prediction), help=meaning)
            meaning = "Where the average target of all rows with these values should lie."
            st.metric("95% confidence interval", _span(bands.confidence), help=meaning)
    if not bands:
        st.caption(
            "Too few complete rows are left to measure the noise, so there are no intervals."
        )
    outside = model.extrapolations(row)
    for number in model.encoding.numbers:
        if outside[number.name][0]:
            low, high = (
                str(_day(end)) if number.is_date else text.number(end, 6)
                for end in (number.low, number.high)
            )
            warning = (
                f"Extrapolation: the training rows have {number.name} from {low} to {high}, and "
                "nothing shows that the model holds beyond them."
            )
            st.warning(text.markdown(warning), icon=":material/warning:")


def _span(interval: tuple[np.ndarray, np.ndarray]) -> str:
    return " to ".join(text.number(end[0]) for end in interval)


def _day(days: float) -> date:
    return date.fromordinal(EPOCH.toordinal() + int(np.floor(days)))
