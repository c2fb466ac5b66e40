"""A scene as strict JSON, with its arrays packed as bytes. `web/payload.js` reads it back."""

import base64
import json
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regression_ui.live.scene import Scene
from regression_ui.live.tools import EditPoints

_SMALL = 2_000
"""Arrays of up to this many numbers are sent exactly."""


def encode(scene: Scene) -> str:
    return json.dumps(_plain(scene), separators=(",", ":"), allow_nan=False)


def _plain(value: Any, exact: bool = False) -> Any:
    if isinstance(value, str):
        return value
    if is_dataclass(value):
        # An edited point keeps the coordinate that was not moved, so it must not be rounded.
        exact = isinstance(value, EditPoints)
        parts = {field.name: _plain(getattr(value, field.name), exact) for field in fields(value)}
        return {"kind": type(value).__name__, **parts}
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, np.ndarray) and value.ndim and value.dtype.kind in "fiu":
        return _packed(value.astype(float, copy=False), exact)
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _packed(array: NDArray[np.float64], exact: bool) -> dict[str, Any]:
    single = not exact and array.size > _SMALL and _single_precision_will_do(array)
    raw = array.astype("<f4" if single else "<f8").tobytes()
    return {"packed": base64.b64encode(raw).decode(), "single": single, "shape": array.shape}


def _single_precision_will_do(array: NDArray[np.float64]) -> bool:
    """Seven digits place a pixel, unless the values huddle far from zero, as timestamps do."""
    values = array[np.isfinite(array) & (array != 0)]
    if not values.size:
        return True
    # Quartiles, because one wild value would make any huddle look spread out.
    low, high = np.quantile(values[:: 1 + values.size // _SMALL], [0.25, 0.75])
    sizes = np.abs(values)
    return bool(sizes.min() > 1e-30 and sizes.max() < 1e30 and abs(high) < 500 * (high - low))
