"""Python's Mersenne Twister, seeded for many deals in parallel SIMD lanes. For Numba only.

Seeding is 1,247 multiplications, each dependent on the previous one. One lane per deal lets
LLVM vectorize them. The constants are those of Matsumoto and Nishimura's MT19937.
"""

import numpy as np
from numpy.typing import NDArray

LANE_COUNT = 64
STATE_SIZE = 624
State = NDArray[np.uint32]


def _create_initial_state() -> State:
    words = [19650218]
    for i in range(1, STATE_SIZE):
        words.append((1812433253 * (words[-1] ^ words[-1] >> 30) + i) % 2**32)
    return np.array(words, np.uint32)


INITIAL_STATE = _create_initial_state()


def seed_lanes(state: State, key: NDArray[np.int64]) -> None:
    """Lane n gets the state of `random.Random(N + n)`, where `key` is N in 32-bit words."""
    for lane in range(LANE_COUNT):
        state[0, lane] = INITIAL_STATE[0]
    # The first pass mixes in the key, whose lowest word alone differs from lane to lane.
    for step in range(STATE_SIZE):
        i, j = step % (STATE_SIZE - 1) + 1, step % len(key)
        previous_row, row, word = state[step], state[i], key[j] + j
        stride = 0 if j else 1
        if step < STATE_SIZE - 1:
            initial_word = INITIAL_STATE[i]
            for lane in range(LANE_COUNT):
                row[lane] = (
                    (initial_word ^ _xor_shift(previous_row[lane]) * 1664525) + word + lane * stride
                )
        else:
            # The pass wraps around to a row that it has already written.
            for lane in range(LANE_COUNT):
                row[lane] = (
                    (row[lane] ^ _xor_shift(previous_row[lane]) * 1664525) + word + lane * stride
                )
    # The second pass mixes the state without the key.
    for step in range(1, STATE_SIZE):
        i = step % (STATE_SIZE - 1) + 1
        previous_row, row = state[step], state[i]
        for lane in range(LANE_COUNT):
            row[lane] = (row[lane] ^ _xor_shift(previous_row[lane]) * 1566083941) - i
    for lane in range(LANE_COUNT):
        state[0, lane] = 1 << 31


def _xor_shift(word: np.uint32) -> int:
    return int(np.int64(word) ^ np.int64(word) >> 30)


def draw_swaps(state: State, swaps: NDArray[np.int64]) -> None:
    """swaps[i, lane] = int(random() * (i + 1)), for i from 51 down to 1."""
    for i in range(51, 0, -1):
        index = 2 * (51 - i)
        for lane in range(LANE_COUNT):
            bits = (_generate_output(state, index, lane) >> 5 << 26) + (
                _generate_output(state, index + 1, lane) >> 6
            )
            swaps[i, lane] = int(bits / 2.0**53 * (i + 1))


def _generate_output(state: State, index: int, lane: int) -> int:
    """Return output number `index`. The first 227 depend only on the seeded state."""
    mixed = int(state[index, lane]) & 0x80000000 | int(state[index + 1, lane]) & 0x7FFFFFFF
    word = int(state[index + 397, lane]) ^ mixed >> 1 ^ (mixed & 1) * 0x9908B0DF
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18
