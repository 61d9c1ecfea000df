"""Time whole games in Storm, the probabilistic model checker, and in Icepool where it can state them.

    games_peer.py storm CASE
    games_peer.py icepool CASE

CASE is an id of tests/cases/games.jsonl. Prints {"id": ..., "ms": ..., "mean": ...}. `ms` is the CPU time to parse,
build and solve the model, without start-up. The peers are handed each round's chances ready made, and asked
for one number. Storm solves exactly where the case is exact, and otherwise by its sound method,
at its default precision of 1e-6.

Written for stormpy 2.0.0 and icepool 2.2.2.
"""

import itertools
import json
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction

import icepool

# Only the benchmark installs Storm, so the type checker may not find it.
import stormpy  # type: ignore[import-not-found, unused-ignore]

Chances = dict[int, Fraction]
Model = tuple[str, str]

JUMPS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100, 16: 6}
JUMPS |= {47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


def chances(die: icepool.Die[int]) -> Chances:
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def clash(attack: int, defend: int) -> icepool.Die[int]:
    """Not by `sort_pair`, which in 2.2.2 gives one die against two the chance of two against one."""
    ours, theirs = icepool.d6.pool(attack).expand(), icepool.d6.pool(defend).expand()
    return icepool.map(
        lambda a, b: sum(x > y for x, y in zip(a[::-1], b[::-1])),
        ours,
        theirs,
        star=False,
    )


def blow(need: int, dice: int, sides: int, plus: int) -> icepool.Die[int]:
    return icepool.d20.map(
        lambda r: (dice * (1 + (r == 20))) @ icepool.d(sides) + plus if r >= need else 0
    )


def command(guard: str, updates: Iterable[tuple[object, str]], action: str = "") -> str:
    return (
        f"[{action}] {guard} -> "
        + " + ".join(f"{chance}:{update}" for chance, update in updates)
        + ";\n"
    )


def model(kind: str, body: str, rewards: str = "") -> str:
    return f"{kind}\nmodule game\n{body}endmodule\n" + (
        f"rewards {rewards} endrewards\n" if rewards else ""
    )


def risk(attack: int, defend: int) -> Model:
    body = f"a: [0..{attack}] init {attack}; b: [0..{defend}] init {defend};\n"
    for n, m in itertools.product((1, 2, 3), (1, 2)):
        updates = [
            (p, f"(a'=a-{min(n, m) - w})&(b'=b-{w})")
            for w, p in chances(clash(n, m)).items()
        ]
        body += command(f"min(a,3)={n} & min(b,2)={m}", updates)
    return model("dtmc", body), "P=? [F b=0]"


def duel(mine: int, theirs: int) -> Model:
    body = f"me: [0..{mine}] init {mine}; foe: [0..{theirs}] init {theirs}; first: bool init true;\n"
    for is_first, victim, damage in (
        ("first", "foe", blow(9, 2, 6, 3)),
        ("!first", "me", blow(11, 1, 12, 4)),
    ):
        updates = [
            (p, f"({victim}'=max(0,{victim}-{x}))&(first'=!first)")
            for x, p in chances(damage).items()
        ]
        body += command(f"{is_first} & me>0 & foe>0", updates)
    return model("dtmc", body), "P=? [F foe=0]"


def snakes() -> Model:
    body = "s: [0..100] init 0;\n"
    for s in range(100):
        ends = Counter(
            JUMPS.get(s + r, s + r) if s + r <= 100 else s for r in range(1, 7)
        )
        body += command(
            f"s={s}", [(f"{n}/6", f"(s'={end})") for end, n in ends.items()]
        )
    return model("dtmc", body, "s<100: 1;"), "R=? [F s=100]"


def copies() -> Model:
    rate, won = "min(1,6/1000+6/100*max(0,n-72))", "(n'=0)&(got'=got+1)&(sure'=false)"
    miss = (f"(1-{rate})", "(n'=min(89,n+1))")
    body = "n: [0..89] init 0; got: [0..7] init 0; sure: bool init false;\n"
    body += command("got<7 & sure", [(rate, won), miss])
    body += command(
        "got<7 & !sure",
        [(f"{rate}/2", won), (f"{rate}/2", "(n'=0)&(sure'=true)"), miss],
    )
    return model("dtmc", body), "P=? [F<=700 got=7]"


def box() -> Model:
    tiles = range(1, 10)
    body = "r: [0..12] init 0;\n" + "".join(
        f"t{tile}: bool init true;\n" for tile in tiles
    )
    body += command(
        "r=0", [(p, f"(r'={r})") for r, p in chances(2 @ icepool.d6).items()]
    )
    for down in (
        c
        for size in range(1, 5)
        for c in itertools.combinations(tiles, size)
        if 2 <= sum(c) <= 12
    ):
        guard = " & ".join([f"r={sum(down)}", *(f"t{tile}" for tile in down)])
        body += command(
            guard, [(1, "&".join(["(r'=0)", *(f"(t{tile}'=false)" for tile in down)]))]
        )
    return model("mdp", body), "Pmax=? [F " + " & ".join(
        f"!t{tile}" for tile in tiles
    ) + "]"


def pig() -> Model:
    body = "score: [0..100] init 0; t: [0..106] init 0;\n"
    body += command(
        "score+t<100",
        [("1/6", "(t'=0)"), *(("1/6", f"(t'=t+{r})") for r in range(2, 7))],
        "roll",
    )
    body += command("t>0 & score+t<100", [(1, "(score'=score+t)&(t'=0)")], "hold")
    return model("mdp", body, "[roll] t=0: 1;"), "Rmin=? [F score+t>=100]"


# Each case's model, and whether it is solved exactly.
STORM: dict[str, tuple[Callable[[], Model], bool]] = {
    "risk-30": (lambda: risk(30, 30), True),
    "risk-300": (lambda: risk(300, 340), False),
    "duel-25": (lambda: duel(25, 30), True),
    "duel-300": (lambda: duel(300, 340), False),
    "snakes-and-ladders": (snakes, True),
    "seven-copies": (copies, False),
    "shut-the-box": (box, True),
    "pig-alone": (pig, False),
}


def in_storm(case: str) -> Callable[[], float]:
    make, is_exact = STORM[case]
    text, question = make()

    def solve() -> float:
        with tempfile.NamedTemporaryFile("w", suffix=".prism") as file:
            file.write(text)
            file.flush()
            program = stormpy.parse_prism_program(file.name)
        asked = stormpy.parse_properties(question, context=program)
        built = stormpy.build_model[stormpy.Rational if is_exact else float](
            program, asked
        )
        settings = (
            stormpy.environments.exact() if is_exact else stormpy.environments.sound()
        )
        result = stormpy.model_checking(
            built, asked[0], only_initial_states=True, environment=settings
        )
        return float(result.get_value(built.initial_states[0]))

    return solve


def in_icepool(case: str) -> Callable[[], float]:
    clashes = {(n, m): clash(n, m) for n, m in itertools.product((1, 2, 3), (1, 2))}
    ours, theirs = blow(9, 2, 6, 3), blow(11, 1, 12, 4)

    def battle(a: int, b: int) -> object:
        n, m = min(a, 3), min(b, 2)
        return (
            clashes[n, m].map(lambda w: (a - min(n, m) + w, b - w))
            if a and b
            else (a, b)
        )

    def fight(me: int, foe: int) -> object:
        def blows(x: int, y: int) -> tuple[int, int]:
            return (me, 0) if x >= foe else (max(0, me - y), foe - x)

        return icepool.map(blows, ours, theirs) if me and foe else (me, foe)

    step, start = {"risk-30": (battle, (30, 30)), "duel-25": (fight, (25, 30))}[case]
    return lambda: float(
        icepool.Die([start])
        .map(step, star=True, repeat="inf")
        .marginals[1]
        .probability(0)
    )


def main(peer: str, case: str) -> None:
    solve = {"storm": in_storm, "icepool": in_icepool}[peer](case)
    start = time.process_time()
    mean = solve()
    print(
        json.dumps(
            {
                "id": case,
                "ms": round((time.process_time() - start) * 1000, 2),
                "mean": mean,
            }
        )
    )


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
