"""One layer of a network as machine code for any processor, and the packed weights that it reads.

Most inputs are zero, so a layer adds up only the weights of the others, with its sums in vector registers. It then
waits mostly for memory, so each 32-bit word holds two weights in bfloat16, which a shift or a mask makes a float.
The sums are made in one order whatever the width of the registers.
"""

import platform
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Any, cast

import numba
import numpy as np
from llvmlite import binding, ir  # type: ignore[import-untyped]
from numba.extending import intrinsic

from engine.bots.sharp.jit import Array
from engine.bots.sharp.layout import KERNEL_LAYERS, kernel_layers

# Outputs are written, and inputs read, in whole vectors: the arrays must have room for that.
LANES = 16
_FLOATS, _WORDS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(ir.IntType(32), LANES)
_INT = ir.IntType(64)
# As many sums as fit in the registers. LLVM cannot list the features of every Arm processor.
_VECTORS_AT_ONCE = 20 if platform.machine() == "x86_64" and binding.get_host_cpu_features().get("avx512f") else 6
_ALIGNMENT = 64


def _vectors(width: int, lanes: int = LANES) -> int:
    return -(-width // lanes)


def _words_per_input(outputs: int) -> int:
    return LANES * _vectors(outputs, 2 * LANES)


# A layer is its biases as floats, and then the weights of each input in turn.
_SIZES = [(inputs + 2) * _words_per_input(outputs) for inputs, outputs in KERNEL_LAYERS.values()]
STARTS = dict(zip(KERNEL_LAYERS, accumulate(_SIZES, initial=0), strict=False))


def pack(saved: Mapping[str, Array]) -> Array:
    """The layers' weights as one array of words. A word's halves belong to outputs one vector apart."""
    parts = []
    for weights, biases in kernel_layers(saved).values():
        outputs, inputs = weights.shape
        padded = np.zeros((1 + inputs, 2 * _words_per_input(outputs)), np.float32)
        padded[0, :outputs], padded[1:, :outputs] = biases, weights.T
        bits = padded.view(np.uint32)
        rounded = (bits[1:] + 0x7FFF + (bits[1:] >> 16 & 1) >> 16).reshape(-1, 2, LANES)
        parts += [bits[0], (rounded[:, 0] | rounded[:, 1] << 16).ravel()]
    return np.concatenate(parts, out=aligned_zeros(sum(_SIZES), np.uint32))


def aligned_zeros(size: int, dtype: type[np.uint32 | np.float32]) -> Array:
    """A vector that straddles two cache lines takes twice as long to read."""
    room = np.zeros(size + LANES, dtype)
    start = -room.ctypes.data % _ALIGNMENT // room.itemsize
    return room[start : start + size]


def _variable(builder: Any, kind: Any) -> Any:
    """LLVM moves a variable into registers only if it is made at the start of the function."""
    with builder.goto_entry_block():
        return builder.alloca(kind)


def _vector_at(builder: Any, pointer: Any, offset: int, kind: Any) -> Any:
    return builder.bitcast(builder.gep(pointer, [_INT(offset)]), kind.as_pointer())


def _nonzero_mask(builder: Any, inputs: Any, first: int, count: int) -> Any:
    """A bit for each of up to 64 inputs."""
    mask = _INT(0)
    for lane in range(0, count, LANES):
        values = builder.load(_vector_at(builder, inputs, first + lane, _FLOATS), align=4)
        bits = builder.bitcast(builder.fcmp_unordered("!=", values, _FLOATS(None)), ir.IntType(LANES))
        mask = builder.or_(mask, builder.shl(builder.zext(bits, _INT), _INT(lane)))
    return builder.and_(mask, _INT((1 << count) - 1)) if count < 64 else mask


def _add_input(builder: Any, value: Any, words: Any, sums: dict[int, Any]) -> None:
    """Adds `value` times its weights, which start at `words`, to each numbered vector of sums."""
    name, signature = f"llvm.fmuladd.v{LANES}f32", ir.FunctionType(_FLOATS, [_FLOATS] * 3)
    multiply_add = builder.module.globals.get(name) or ir.Function(builder.module, signature, name)
    one_lane = builder.insert_element(_FLOATS(None), value, _INT(0))
    values = builder.shuffle_vector(one_lane, one_lane, _WORDS(None))
    for vector, total in sums.items():
        pairs = builder.load(_vector_at(builder, words, vector // 2 * LANES, _WORDS), align=4)
        half = (
            builder.and_(pairs, _WORDS([-(1 << 16)] * LANES))
            if vector % 2
            else builder.shl(pairs, _WORDS([16] * LANES))
        )
        builder.store(builder.call(multiply_add, [values, builder.bitcast(half, _FLOATS), builder.load(total)]), total)


def _add_inputs(builder: Any, name: str, weights: Any, inputs: Any, sums: dict[int, Any]) -> None:
    width, stride = KERNEL_LAYERS[name][0], _words_per_input(KERNEL_LAYERS[name][1])
    for first in range(0, width, 64):
        remaining = _variable(builder, _INT)
        builder.store(_nonzero_mask(builder, inputs, first, min(width - first, 64)), remaining)
        test, body, done = (builder.append_basic_block() for _ in range(3))
        builder.branch(test)
        builder.position_at_end(test)
        mask = builder.load(remaining)
        builder.cbranch(builder.icmp_unsigned("!=", mask, _INT(0)), body, done)
        builder.position_at_end(body)
        builder.store(builder.and_(mask, builder.sub(mask, _INT(1))), remaining)
        index = builder.add(builder.cttz(mask, ir.IntType(1)(1)), _INT(first))
        words = builder.gep(weights, [builder.add(builder.mul(index, _INT(stride)), _INT(STARTS[name] + 2 * stride))])
        _add_input(builder, builder.load(builder.gep(inputs, [index])), words, sums)
        builder.branch(test)
        builder.position_at_end(done)


def _emit(builder: Any, name: str, relu: bool, weights: Any, inputs: Any, outputs: Any) -> None:
    vectors = range(_vectors(KERNEL_LAYERS[name][1]))
    for first in vectors[::_VECTORS_AT_ONCE]:
        sums = {vector: _variable(builder, _FLOATS) for vector in vectors[first : first + _VECTORS_AT_ONCE]}
        for vector, total in sums.items():
            builder.store(
                builder.load(_vector_at(builder, weights, STARTS[name] + vector * LANES, _FLOATS), align=4), total
            )
        _add_inputs(builder, name, weights, inputs, sums)
        for vector, total in sums.items():
            values = builder.load(total)
            if relu:
                values = builder.select(builder.fcmp_ordered(">", values, _FLOATS(None)), values, _FLOATS(None))
            builder.store(values, _vector_at(builder, outputs, vector * LANES, _FLOATS), align=4)


def _layer(relu: bool) -> Callable[[Array, str, Array, Array], None]:
    def typed(_typing: Any, weights: Any, name: Any, inputs: Any, outputs: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            arrays = (context.make_array(signature.args[at])(context, builder, arguments[at]) for at in (0, 2, 3))
            _emit(builder, name.literal_value, relu, *(array.data for array in arrays))

        return numba.void(weights, name, inputs, outputs), generate

    return cast(Callable[[Array, str, Array, Array], None], intrinsic(prefer_literal=True)(typed))


# For kernels: (packed weights, the layer's name as a literal, inputs, outputs). The arrays must be contiguous.
linear, rectified = _layer(relu=False), _layer(relu=True)
