"""How the steps are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic

_Function = TypeVar("_Function", bound=Callable[..., object])
_OPTIONS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    # Reordering sums lets them vectorise. Infinities must still propagate, to show divergence.
    "fastmath": {"reassoc", "contract", "arcp"},
    "error_model": "numpy",
    # The steps allocate nothing, so Numba's reference counting would be pure cost.
    "_nrt": False,
}


def compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(function, **_OPTIONS))


def inlined(function: _Function) -> _Function:
    """For the parts of a step, which cost less than calls to them would."""
    return cast(_Function, numba.njit(function, inline="always", **_OPTIONS))


def _prefetch(typing_context: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = builder.inttoptr(arguments[0], cgutils.voidptr_t)
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # To read; keep it close; data.
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in (pointer, *flags)])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], kind)
        builder.call(hint, [pointer, *flags])

    return numba.void(address), emit


prefetch = cast(Callable[[int], None], intrinsic(_prefetch))
"""Ask the processor to start loading an address. It never waits, and never faults."""
