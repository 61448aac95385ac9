"""Numba extensions and caching, for compiling the solver's plain Python."""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from numba import njit, typeof, types
from numba.extending import intrinsic, overload, overload_method, register_jitable

from ..search import search

Source = ModuleType | Callable[..., Any]

# These options are for code that allocates nothing. Without them, the search spends a third of its
# time counting references to its arrays, and a tenth passing the arrays from call to call.
_INNER_LOOP_OPTIONS = {"_nrt": False, "forceinline": True}


def _define_popcount(_context: Any, _value: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


def _define_leading_zeros(_context: Any, _value: Any) -> Any:
    def generate_code(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctlz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate_code


def _copy_with_added_bits(
    cards: int, added_bits: int, source: search.IntArray, target: search.IntArray
) -> None:
    # LLVM vectorizes this loop, which is faster than iterating over the set bits.
    for card in range(52):
        target[card] = source[card] | (added_bits if cards & 1 << card else 0)


# Numba has no `int.bit_count` or `int.bit_length`, though each is one instruction. An overload is
# a function that is given the arguments' types, and returns the function to compile.
_popcount, _leading_zeros = intrinsic(_define_popcount), intrinsic(_define_leading_zeros)
overload_method(types.Integer, "bit_count")(lambda value: lambda value: _popcount(value))
overload_method(types.Integer, "bit_length")(lambda value: lambda value: 64 - _leading_zeros(value))
# An array stands in for the dict that plain Python uses as a cache.
overload_method(types.Array, "clear")(lambda array: lambda array: array.fill(0))
overload(search.copy_with_added_bits, strict=False, jit_options=_INNER_LOOP_OPTIONS)(
    lambda cards, added_bits, source, target: _copy_with_added_bits
)


def register_inner_loops(*sources: Source) -> None:
    """Make `sources`, functions or modules, callable from compiled code. They may not allocate."""
    for source in sources:
        if not isinstance(source, ModuleType):
            register_jitable(**_INNER_LOOP_OPTIONS)(source)
            continue
        for function in filter(inspect.isfunction, vars(source).values()):
            is_imported = function.__module__ != source.__name__
            if not is_imported and function is not search.copy_with_added_bits:
                register_inner_loops(function)


def compile_function(function: Callable[..., Any], example_arguments: tuple[Any, ...]) -> Any:
    """Compile `function` for the types of `example_arguments`. The disk cache is optional."""
    signature = tuple(map(typeof, example_arguments))
    try:
        return _compile_with_cache(function, signature)
    except RuntimeError, OSError:
        # Numba found no writable cache directory, or could not read or write the cache files.
        return njit(signature, nogil=True)(function)


def _compile_with_cache(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    compiled = njit(cache=True, nogil=True)(function)
    try:
        compiled.compile(signature)
    except EOFError, pickle.UnpicklingError:
        # A cache file is empty or truncated. `recompile` clears the cache index.
        compiled.recompile()
        compiled.compile(signature)
    return compiled


def hash_sources(*sources: Source) -> str:
    """Return the SHA-256 digest of the source code of `sources` and of this module."""
    text = "".join(map(inspect.getsource, (*sources, sys.modules[__name__])))
    return hashlib.sha256(text.encode()).hexdigest()
