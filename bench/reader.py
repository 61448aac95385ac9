"""Benchmark rejecting 1 MiB of invalid input, against splitting it into lines and words."""

import random
import string
import time
from collections.abc import Callable

from bench.common import print_comparison
from gaygordons import GameTextError, deal, read_game, write_game
from gaygordons.core.text.lines import MAX_BYTES


def generate_invalid_texts() -> dict[str, str]:
    rng = random.Random(1)
    words = ("".join(rng.choices(string.ascii_lowercase, k=7)) for _ in range(MAX_BYTES // 8))
    patterns = {
        "random characters": "".join(rng.choices(string.printable, k=MAX_BYTES)),
        "random words": " ".join(words),
        "one long word": "x",
        "short lines": "x\n",
        "long lines": "x" * 59 + "\n",
        "blank lines": " \n",
        "comments": "#\n",
        "piles": ": 9D 2C\n",
        "cards run together": "9D",
        "other sites' URLs": "https://example.org/a/long/path/to/some/page?id=1&page=2\n",
    }
    return {name: (pattern * (MAX_BYTES // len(pattern))) for name, pattern in patterns.items()}


def assert_rejected(text: str) -> None:
    try:
        read_game(text)
    except GameTextError:
        return
    raise AssertionError("read_game accepted invalid text")


def split_words(text: str) -> object:
    return [line.split() for line in text.splitlines()]


def measure_best_of_three(function: Callable[[str], object], text: str) -> float:
    """Return the minimum CPU seconds of three calls of `function(text)`."""
    times = []
    for _ in range(3):
        start = time.process_time()
        function(text)
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    texts = generate_invalid_texts()
    baseline = measure_best_of_three(split_words, texts["piles"])
    for name, text in texts.items():
        print_comparison(
            name, measure_best_of_three(assert_rejected, text), "splitting 1 MiB of piles", baseline
        )
    game_text = write_game(deal(100001))
    print_comparison(
        "a whole game", measure_best_of_three(read_game, game_text), "the same", baseline
    )
