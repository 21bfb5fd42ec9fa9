"""Prints the benchmark's results.

SPDX-License-Identifier: GPL-3.0-or-later
"""

from collections.abc import Callable, Mapping, Sequence
from statistics import NormalDist, fmean, geometric_mean, stdev

from .build import Result
from .targets import COUNTER, MIPS, Target

# By program.  None for one that could not be built or run.
Results = Mapping[str, Result | None]
# Its value in each placement, or its one value, or none.
Ratio = Callable[[Result, Result], list[float]]


def quotient(above: float | None, below: float | None) -> list[float]:
    return [above / below] if above and below else []


RATIOS: dict[str, Ratio] = {
    "speed": lambda old, new: [a / b for a, b in zip(
        old.placements or [old.cycles], new.placements or [new.cycles])],
    "text": lambda old, new: quotient(new.text, old.text),
    "packed": lambda old, new: quotient(new.packed, old.packed),
    "compile": lambda old, new: quotient(new.seconds, old.seconds),
    "memory": lambda old, new: quotient(new.kilobytes, old.kilobytes),
}


def events(cause: str) -> Ratio:
    return lambda old, new: quotient(new.causes[cause], old.causes[cause])


# For the targets other than MIPS.  The first is stock's over the build's.
COUNTS: dict[str, Ratio] = {
    "fewer": lambda old, new: quotient(old.instructions, new.instructions),
    "mispredict": events("mispredictions"),
    "icache": events("icache"),
    "dcache": events("dcache"),
}


def ratios_for(target: Target) -> dict[str, Ratio]:
    """The columns of TARGET's tables, with its main measure first."""
    if target == MIPS:
        return RATIOS
    speed, *costs = RATIOS.items()
    return dict([*[speed] * (target.core != COUNTER), *COUNTS.items(), *costs])


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    print()
    for name, *cells in rows:
        print(name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]),
              sep="  ")


def fault(old: Result | None, new: Result | None) -> str | None:
    if not old or not new:
        return "FAILED"
    return "WRONG" if old.output != new.output else None


def estimate(samples: Sequence[float], digits: int,
             errors: float = 1) -> str:
    """The mean of SAMPLES, and so many standard ERRORS if it has any."""
    if not samples:
        return "-"
    mean = f"{geometric_mean(samples):.{digits}f}"
    if len(samples) == 1:
        return mean
    return f"{mean}±{errors * stdev(samples) / len(samples) ** 0.5:.{digits}f}"


def interval(samples: Sequence[float], digits: int) -> str:
    """The mean of SAMPLES, and half the width of its 95% interval."""
    if len(samples) < 2:
        return estimate(samples, digits)
    # Fisher's expansion of Student's t.
    z, n = NormalDist().inv_cdf(0.975), len(samples) - 1
    t = (z + (z ** 3 + z) / (4 * n)
         + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * n ** 2))
    return estimate(samples, digits, t)


def ratio_cells(ratio: Ratio, stock: Results, results: Results,
                show: Callable[[Sequence[float], int], str] = estimate
                ) -> list[str]:
    """The ratio for each program, and last their mean if all have one."""
    cells, samples = [], []
    for name, old in stock.items():
        new = results[name]
        problem = fault(old, new)
        samples.append(ratio(old, new) if old and new and not problem else [])
        cells.append(problem or show(samples[-1], 3))
    return [*cells, show([*map(geometric_mean, zip(*samples))], 4)]


def print_details(title: str, stock: Results, results: Results,
                  target: Target) -> None:
    def column(source: Results, show: Callable[[Result], str]) -> list[str]:
        return [show(r) if r else "-" for r in source.values()] + [""]

    is_timed = target.core != COUNTER
    unit = "Mcycles" if is_timed else "Minsns"

    def total(result: Result) -> str:
        count = result.cycles if is_timed else result.instructions
        return f"{count / 1e6:.3f}"

    print_table(list(zip(
        [title, *stock, "mean"],
        [f"stock {unit}", *column(stock, total)],
        [unit, *column(results, total)],
        *([name, *ratio_cells(ratio, stock, results)]
          for name, ratio in ratios_for(target).items()),
        ["CPU s", *column(results, lambda r: f"{r.seconds:.1f}")],
        ["MiB", *column(results, lambda r: f"{r.kilobytes / 1024:.0f}")])))


def print_overview(stock: Results, builds: Mapping[str, Results],
                   target: Target) -> None:
    """One row for each configuration: its speeds, then its other means."""
    ratios = ratios_for(target)
    speed, *costs = ratios
    print_table([[speed, *stock, "mean", *costs]] + [
        [name, *ratio_cells(ratios[speed], stock, results),
         *(ratio_cells(ratios[cost], stock, results)[-1] for cost in costs)]
        for name, results in builds.items()])


def print_times(stock: Results, builds: Mapping[str, Results]) -> None:
    """Each build's speed on this machine, with its 95% interval."""
    def speeds(old: Result, new: Result) -> list[float]:
        return [a / b for a, b in zip(old.times, new.times)]

    print_table(list(zip(
        ["real speed, 95%", *stock, "mean"],
        ["stock ms", *(f"{1000 * fmean(r.times):.1f}" if r and r.times else "-"
                       for r in stock.values()), ""],
        *([name, *ratio_cells(speeds, stock, results, interval)]
          for name, results in builds.items()))))


def print_causes(title: str, stock: Results, results: Results) -> None:
    """Cycles by cause, as a share of the stock build's cycles."""
    pairs = {name: (old, new) for name, old in stock.items()
             if old and (new := results[name])}
    if not pairs:
        return
    shares: dict[str, list[float]] = {}
    for old, new in pairs.values():
        for cause, cycles in {**new.causes, "all": new.cycles}.items():
            shares.setdefault(cause, []).append(100 * cycles / old.cycles)
    print_table([[f"{title}, % of stock", *pairs, "mean"]] + [
        [cause, *(f"{share:.1f}" for share in row), f"{fmean(row):.2f}"]
        for cause, row in shares.items()])
