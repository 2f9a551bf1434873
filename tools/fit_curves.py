#!/usr/bin/env python3
"""Derives the rational functions that stand in for pow() and log2() in the shaders.

On llvmpipe, the textbook formulas make some row of the benchmark 10 to 45% slower. Each fit is the
minimax one on a fixed grid, found by the Remez exchange in decimal arithmetic, so every machine
gets the same digits. In a shader, it is the lines after a comment that names it.

    fit_curves.py            rewrites those lines
    fit_curves.py --check    fails if they differ from the fits
"""

import argparse
import decimal
import itertools
import math
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

SHADERS = Path(__file__).resolve().parent.parent / "shaders"
GRID_POINTS = 600
ONE = Decimal(1)

Curve = Callable[[Decimal], Decimal]
Polynomial = list[Decimal]  # from the constant term up


@dataclass
class Fit:
    """top(v) / bottom(v), close to curve(v) from `low` to `high`."""

    name: str
    shader: str
    variable: str  # v in the shader...
    square: str  # ...and v * v
    degrees: tuple[int, int]
    curve: Curve
    low: Decimal
    high: Decimal
    bound: float  # that the error must stay within
    unit: Curve = lambda _: ONE  # that the error is measured in


def log2(x: Decimal) -> Decimal:
    return x.ln() / Decimal(2).ln()


def srgb_encode(light: Decimal) -> Decimal:
    return Decimal("1.055") * light ** (1 / Decimal("2.4")) - Decimal("0.055")


def srgb_decode(encoded: Decimal) -> Decimal:
    return ((encoded + Decimal("0.055")) / Decimal("1.055")) ** Decimal("2.4")


def srgb_decode_slope(encoded: Decimal) -> Decimal:
    return Decimal("2.4") * srgb_decode(encoded) / (encoded + Decimal("0.055"))


def leeway(encoded: Decimal) -> Decimal:
    """How many times the error at white is allowed. Light far above it needs less care."""
    return max(encoded, ONE) ** Decimal("1.5")


def evaluate(polynomial: Polynomial, v: Decimal) -> Decimal:
    total = Decimal(0)
    for coefficient in reversed(polynomial):
        total = total * v + coefficient
    return total


AGX_STOPS = Decimal("-12.47393"), Decimal("4.026069")


def agx_contrast(light: Decimal) -> Decimal:
    """Benjamin Wrensch's polynomial for AgX's sigmoid, of the light's place among the stops."""
    terms = "-0.00232", "0.1191", "0.4298", "-6.868", "31.96", "-40.14", "15.5"
    low, high = AGX_STOPS
    place = (log2(light) - low) / (high - low)
    return evaluate([Decimal(term) for term in terms], place)


def all_fits() -> list[Fit]:
    common, tonemap, grade = "core/common.glsl", "effects/tonemap.glsl", "effects/grade.glsl"
    light_knee, encoded_knee = Decimal("0.0031308"), Decimal("0.04045")
    code = 1 / 65535
    return [
        Fit(
            "srgb_encode",
            common,
            "s",
            "x",
            (3, 3),
            lambda s: srgb_encode(s**2),
            light_knee.sqrt(),
            ONE,
            code / 4,
        ),
        Fit(
            "srgb_decode",
            common,
            "x",
            "xx",
            (4, 2),
            srgb_decode,
            encoded_knee,
            ONE,
            code / 4,
            unit=srgb_decode_slope,
        ),
        Fit(
            "srgb_encode_unbounded",
            common,
            "q",
            "s",
            (4, 3),
            lambda q: srgb_encode(q**4),
            light_knee.sqrt().sqrt(),
            Decimal(65504).sqrt().sqrt(),
            code,
            unit=lambda q: leeway(srgb_encode(q**4)),
        ),
        Fit(
            "srgb_decode_unbounded",
            common,
            "x",
            "xx",
            (6, 4),
            srgb_decode,
            encoded_knee,
            Decimal(107),
            code,
            unit=lambda x: srgb_decode_slope(x) * leeway(x),
        ),
        Fit(
            "agx_contrast",
            tonemap,
            "s",
            "x",
            (5, 4),
            lambda s: agx_contrast(s**2),
            2 ** (AGX_STOPS[0] / 2),
            2 ** (AGX_STOPS[1] / 2),
            1e-4,
        ),
        # The shader multiplies this by x, to make a power of 2.2.
        Fit(
            "agx_power",
            tonemap,
            "x",
            "xx",
            (3, 1),
            lambda x: x ** Decimal("1.2"),
            Decimal("0.001"),
            Decimal("1.27"),
            1e-4,
            unit=lambda x: 1 / x,
        ),
        Fit("log2", grade, "m", "m * m", (2, 1), log2, ONE, Decimal(2), 1e-4),
        # The shader multiplies this by f and adds 1, so that it is exact at 0.
        Fit(
            "exp2",
            grade,
            "f",
            "f * f",
            (2, 0),
            lambda f: (2**f - 1) / f,
            Decimal("0.01"),
            ONE,
            1e-4,
            unit=lambda f: 2**f / f,
        ),
    ]


def solve(rows: list[list[Decimal]]) -> list[Decimal]:
    """Gauss-Jordan elimination. Each row ends with its right-hand side."""
    for i in range(len(rows)):
        rows[i:] = sorted(rows[i:], key=lambda row: -abs(row[i]))
        pivot = [term / rows[i][i] for term in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


@dataclass
class Sample:
    v: Decimal
    value: Decimal
    unit: Decimal


def level(degrees: tuple[int, int], samples: list[Sample]) -> tuple[Polynomial, Polynomial]:
    """The function whose errors at these samples are equal in size and alternate in sign."""
    top, bottom = [ONE], [ONE]
    # The equations are linear but for the error times `bottom`, which is taken from the last round.
    for _ in range(20):
        *unknowns, _error = solve(
            [
                [at.v**k for k in range(degrees[0] + 1)]
                + [-at.value * at.v**k for k in range(1, degrees[1] + 1)]
                + [(-1) ** i * at.unit * evaluate(bottom, at.v), at.value]
                for i, at in enumerate(samples)
            ]
        )
        top, bottom = unknowns[: degrees[0] + 1], [ONE, *unknowns[degrees[0] + 1 :]]
    return top, bottom


def peaks(errors: list[Decimal], count: int) -> list[int]:
    """Where the error is largest in each of `count` neighbouring runs of one sign."""
    runs = itertools.groupby(range(len(errors)), key=lambda i: errors[i] > 0)
    found = [max(run, key=lambda i: abs(errors[i])) for _, run in runs]
    while len(found) > count:
        found.pop(0 if abs(errors[found[0]]) < abs(errors[found[-1]]) else -1)
    return found


def minimax(fit: Fit) -> tuple[Polynomial, Polynomial]:
    steps = (Decimal(i) / (GRID_POINTS - 1) for i in range(GRID_POINTS))
    places = (fit.low * (fit.high / fit.low) ** step for step in steps)
    grid = [Sample(v, fit.curve(v), fit.unit(v)) for v in places]
    count = sum(fit.degrees) + 2
    chosen = [
        round((GRID_POINTS - 1) * math.sin(math.pi / 2 * i / (count - 1)) ** 2)
        for i in range(count)
    ]
    for _ in range(50):
        top, bottom = level(fit.degrees, [grid[i] for i in chosen])
        errors = [
            (evaluate(top, at.v) / evaluate(bottom, at.v) - at.value) / at.unit for at in grid
        ]
        previous, chosen = chosen, peaks(errors, count)
        if chosen == previous or len(chosen) < count:
            break
    worst = max(abs(error) for error in errors)
    print(f"{fit.name}: within {worst:.2g}")
    if chosen != previous or worst > fit.bound:
        sys.exit(f"{fit.name} does not settle within {fit.bound:.2g}")
    return top, bottom


def number(value: Decimal) -> str:
    return repr(float(f"{value:.9g}"))


def horner(polynomial: Polynomial, variable: str) -> str:
    """GLSL for the polynomial, in brackets unless it is one number."""
    text = number(polynomial[-1])
    for coefficient in reversed(polynomial[:-1]):
        text = f"({text} * {variable} + {number(coefficient)})"
    return text


def glsl(fit: Fit, top: Polynomial, bottom: Polynomial) -> list[str]:
    """Terms are grouped so that few operations wait for one another."""
    if fit.name == "log2":
        # As partial fractions: slope * m + offset + rest / (m + pole).
        pole, slope = 1 / bottom[1], top[2] / bottom[1]
        offset = (top[1] - slope) * pole
        rest = (top[0] - offset) * pole
        return [
            f"vec3 stops = vec3(bits >> 23) + {horner([offset - 127, slope], 'm')};",
            f"vec3 exponent = (stops * excess + 127.0) + {number(rest)} * excess / "
            f"(m + {number(pole)}), f = fract(exponent);",
        ]
    if fit.name == "exp2":
        return [f"vec3 rest = {horner(top[1:], 'f')} * (f * f) + {horner([ONE, top[0]], 'f')};"]
    return [
        f"{name} = {horner(terms[1::2], fit.square)} * {fit.variable} + "
        f"{horner(terms[::2], fit.square)};"
        for name, terms in (("top", top), ("bottom", bottom))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Derives the shaders' fitted curves.")
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    check = parser.parse_args().check
    decimal.getcontext().prec = 40
    for fit in all_fits():
        lines = [f"    {line}\n".replace("+ -", "- ") for line in glsl(fit, *minimax(fit))]
        comment = f"// {fit.name}, from tools/fit_curves.py\n"
        path = SHADERS / fit.shader
        old = path.read_text()
        pattern = re.escape(comment) + r".*\n" * len(lines)
        new, found = re.subn(pattern, comment + "".join(lines), old)
        if found != 1:
            sys.exit(f"{path} needs this comment once: {comment}")
        if check and new != old:
            sys.exit(f"{path} differs from {fit.name}: run tools/fit_curves.py")
        if new != old:
            path.write_text(new)


if __name__ == "__main__":
    main()
