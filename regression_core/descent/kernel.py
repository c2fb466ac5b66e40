"""The steps themselves, compiled: a gradient estimate, a rate schedule and an update rule.

Loops are spelled out because array expressions allocate at every step and are slow to compile.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regression_core.arrays import Floats, Indices
from regression_core.descent.compiling import compiled, inlined, prefetch

_ADAM_MEMORY = 0.999
_LOOK_AHEAD = 8


class Recipe(NamedTuple):
    """What stays the same from step to step."""

    intercept: bool
    batch_size: int
    full_batch: bool
    averaged: bool
    l2: float
    momentum: float
    adam: bool
    epsilon: float
    inverse_scaling: bool
    decay: float


class Data(NamedTuple):
    """The rows, and the bowl's gradient `curvature @ parameters - pull` that sums them up."""

    columns: Floats
    target: Floats
    curvature: Floats
    pull: Floats


class State(NamedTuple):
    """What the steps change, in place."""

    parameters: Floats
    gradient: Floats
    mean: Floats
    """Momentum's velocity, Adam's mean gradient, or the mean of SAG's stored gradients."""
    square: Floats
    """Adam's mean squared gradient."""
    residuals: Floats
    """SAG's store. A row's gradient is its residual times the row, so one number holds it."""
    order: Indices
    """The rows of the current epoch."""
    random: NDArray[np.uint64]


@compiled
def advance(
    recipe: Recipe, data: Data, state: State, base_rate: float, first: int, last: int
) -> float:
    """Take the steps in `range(first, last)` and return the last one's rate."""
    rows, batch = len(data.target), recipe.batch_size
    position = first % ((rows + batch - 1) // batch) * batch
    for step in range(first, last):
        rate = _rate(recipe, base_rate, step)
        end = min(position + batch, rows)
        if position == 0:
            _draw_epoch(state.order, state.random, recipe.averaged)
        if recipe.full_batch:
            _full_gradient(data, state)
            _update(recipe, state, rate, step)
        elif batch == 1 and not recipe.averaged and step < last - 1:
            _unwatched_step(recipe, data, state, position, rate)
        else:
            _sampled_gradient(recipe, data, state, position, end)
            _update(recipe, state, rate, step)
        position = end if end < rows else 0
    return _rate(recipe, base_rate, last - 1)


@inlined
def _rate(recipe: Recipe, base_rate: float, step: int) -> float:
    if recipe.inverse_scaling:
        return base_rate / math.sqrt(math.sqrt(step + 1))
    return base_rate / (1 + recipe.decay * step) if recipe.decay else base_rate


@compiled
def _draw_epoch(order: Indices, random: NDArray[np.uint64], with_replacement: bool) -> None:
    """SAG needs independent draws: visiting the rows in turn makes it unstable."""
    for place in range(len(order)):
        if with_replacement:
            order[place] = _draw_below(len(order), random)
        else:
            other = _draw_below(place + 1, random)
            order[place], order[other] = order[other], order[place]


@inlined
def _draw_below(limit: int, random: NDArray[np.uint64]) -> int:
    """The top bits of Knuth's 64-bit congruential generator, scaled.

    Handing a NumPy generator to compiled code would cost more than a short run of steps does.
    """
    random[0] = random[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64((random[0] >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32)))


@inlined
def _full_gradient(data: Data, state: State) -> None:
    for j in range(len(state.parameters)):
        total = -data.pull[j]
        for k in range(len(state.parameters)):
            total += data.curvature[j, k] * state.parameters[k]
        state.gradient[j] = total


@inlined
def _sampled_gradient(recipe: Recipe, data: Data, state: State, first: int, end: int) -> None:
    """Every row weighs the same, so an epoch's short last batch takes a shorter step."""
    parameters, gradient = state.parameters, state.gradient
    offset = 1 if recipe.intercept else 0
    slopes, slope_gradient = parameters[offset:], gradient[offset:]
    for j in range(len(gradient)):
        gradient[j] = 0.0
    for place in range(first, end):
        row = _row_at(data, state.order, place)
        residual = _residual(data, row, offset * parameters[0], slopes)
        weight = residual / recipe.batch_size
        if recipe.averaged:  # Swap the row's stored gradient for its new one.
            weight = (residual - state.residuals[row]) / len(data.target)
            state.residuals[row] = residual
        gradient[0] += offset * weight
        for j in range(len(slopes)):
            slope_gradient[j] += weight * data.columns[row, j]
    if recipe.averaged:
        for j in range(len(gradient)):
            state.mean[j] += gradient[j]
            gradient[j] = state.mean[j]
    if recipe.l2:
        for j in range(len(slopes)):
            slope_gradient[j] += recipe.l2 * (end - first) / recipe.batch_size * slopes[j]


@inlined
def _unwatched_step(recipe: Recipe, data: Data, state: State, place: int, rate: float) -> None:
    """A stochastic step that saves time by not writing its gradient down."""
    offset = 1 if recipe.intercept else 0
    slopes = state.parameters[offset:]
    row = _row_at(data, state.order, place)
    move = rate * _residual(data, row, offset * state.parameters[0], slopes)
    if recipe.intercept:
        state.parameters[0] -= move
    for j in range(len(slopes)):
        slopes[j] = (1 - rate * recipe.l2) * slopes[j] - move * data.columns[row, j]


@inlined
def _residual(data: Data, row: int, intercept: float, slopes: Floats) -> float:
    residual: float = intercept - data.target[row]
    for j in range(len(slopes)):
        residual += data.columns[row, j] * slopes[j]
    return residual


@inlined
def _row_at(data: Data, order: Indices, place: int) -> int:
    """Also sends for a later row: fetching a random row takes longer than a step on it."""
    row = order[min(place + _LOOK_AHEAD, len(order) - 1)]
    row_bytes = data.columns.strides[0]
    for byte in range(0, min(row_bytes, 256) + 64, 64):
        prefetch(data.columns.ctypes.data + row * row_bytes + byte)
    prefetch(data.target.ctypes.data + row * 8)
    return int(order[place])


@inlined
def _update(recipe: Recipe, state: State, rate: float, step: int) -> None:
    parameters, gradient, mean, square = state.parameters, state.gradient, state.mean, state.square
    if recipe.adam:
        # Both means start at zero; dividing by the weight seen so far removes that bias.
        seen, seen_square = 1 - recipe.momentum ** (step + 1.0), 1 - _ADAM_MEMORY ** (step + 1.0)
        for j in range(len(parameters)):
            mean[j] += (1 - recipe.momentum) * (gradient[j] - mean[j])
            square[j] += (1 - _ADAM_MEMORY) * (gradient[j] ** 2 - square[j])
            size = np.sqrt(square[j] / seen_square) + recipe.epsilon
            parameters[j] -= rate * mean[j] / seen / size
    elif recipe.momentum:
        for j in range(len(parameters)):
            mean[j] = recipe.momentum * mean[j] + gradient[j]
            parameters[j] -= rate * mean[j]
    else:
        for j in range(len(parameters)):
            parameters[j] -= rate * gradient[j]
