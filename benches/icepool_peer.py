"""Time one benchmark case in Icepool: icepool_peer.py CASE

It prints one JSON line. `ms` is the CPU time to compute the whole exact
distribution; starting Python, importing Icepool and taking the moments are left
out. `answer` is the number of outcomes, the exact mean and the exact variance.
Icepool caches results, so every timing needs a process of its own.

Written for icepool 2.2.2, which needs Python 3.12 or later.
"""

import json
import sys
import time
from collections.abc import Callable

from icepool import Again, Die, d, d_pool


def successes() -> Die[int]:
    """40d10: 8 or more succeeds, and a 10 adds a die, at most 9 times a die."""
    one: Die[int] = Die([0] * 7 + [1, 1, 1 + Again], again_depth=9)
    return 40 @ one


CASES: dict[str, Callable[[], object]] = {
    "growth-19": lambda: 19 @ Die(range(20, 31)),
    "sum-100d6": lambda: 100 @ d(6),
    "sum-1000d6": lambda: 1000 @ d(6),
    "sum-50d100": lambda: 50 @ d(100),
    "sum-100d100": lambda: 100 @ d(100),
    "keep-20d6": lambda: d(6).highest(20, 10),
    "keep-100d6": lambda: d(6).highest(100, 50),
    "keep-30d20": lambda: d(20).highest(30, 15),
    "l5r-10k5": lambda: d(10).explode(depth=9).highest(10, 5),
    "successes-40d10": successes,
    "mixed-pool": lambda: d_pool({6: 3, 8: 3, 10: 3, 12: 3}).highest(3).sum(),
    "nested-count": lambda: (3 @ d(20)) @ d(20),
    "largest-set": lambda: d(10).pool(15).largest_count(),
    "longest-straight": lambda: d(10).pool(12).largest_straight(),
    "risk-10v10": lambda: d(6).pool(10).sort_pair(">", d(6).pool(10)).size(),
    "product": lambda: (20 @ d(20)) * (20 @ d(20)),
}


def run_one(case: str) -> None:
    sys.setrecursionlimit(10_000)  # `n @ die` recurses once for each die.
    start = time.process_time()
    die = CASES[case]()
    ms = (time.process_time() - start) * 1000
    assert isinstance(die, Die)
    answer = f"{len(die.outcomes())} {die.mean()} {die.variance()}"
    print(json.dumps({"ms": ms, "answer": answer}))


def main(args: list[str]) -> None:
    if len(args) != 1 or args[0] not in CASES:
        sys.exit(f"usage: icepool_peer.py CASE\ncases: {', '.join(CASES)}")
    run_one(args[0])


if __name__ == "__main__":
    main(sys.argv[1:])
