"""Writes a program of random kernels for driver.h.

All arithmetic is unsigned or exact, so every program is defined.

SPDX-License-Identifier: GPL-3.0-or-later
"""

from collections.abc import Callable
from random import Random

KERNELS = 12
# The last so many are nests.
NESTS = 4
TYPES = {"unsigned char": 1, "signed char": 1, "short": 2,
         "unsigned short": 2, "unsigned": 4, "int": 4}
COUNTERS = ["int", "int", "unsigned", "long", "unsigned char", "short"]
CHANCES = [0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99]


class Kernel:
    """One loop, with what comes before and after it."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.type = random.choice([*TYPES])
        self.searches = random.random() < 0.4
        self.counts = not self.searches or random.random() < 0.6
        self.takes_none = True
        self.restricts = random.random() < 0.4
        self.guards = random.random() < 0.25
        self.calls = random.random() < 0.25
        self.keeps_state = self.calls or random.random() < 0.3
        self.uses_floats = random.random() < 0.25
        self.variables = "abcdef"[:random.randint(2, 6)]
        self.index = "i"
        # Outside the loop there is no element to read.
        self.in_loop = False

    def one_of(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def variable(self) -> str:
        return self.random.choice(self.variables)

    def cell(self) -> str:
        return self.random.choice(["total", "tally", "state[0]", "state[2]"])

    def operand(self) -> str:
        pick = self.random.choice
        near = [self.variable(), self.variable(), "key",
                f"{pick([1, 3, 60, 40000, 0x12345678])}u"]
        if self.in_loop:
            near += [f"in[{self.index}]"] * 3 + [f"other[{self.index}]", "i"]
        if self.keeps_state:
            near += [self.cell(), f"table[{self.variable()} & 15]"]
        return f"(unsigned) {pick(near)}"

    def value(self, depth: int = 1) -> str:
        if depth == 0:
            return self.operand()
        left, right = self.value(self.random.randrange(depth)), self.operand()
        return "(" + self.random.choice([
            *(f"{left} {sign} {right}" for sign in "+-^&***"),
            f"{left} >> {self.random.randint(1, 9)}",
            f"{left} / ({right} | 1)"]) + ")"

    def test(self) -> str:
        left = self.value(self.random.randrange(2))
        tests = [f"{left} < {self.operand()}", f"{left} & 2", f"!{left}",
                 f"(int) {left} < 0", f"{left} == {self.operand()}"]
        if self.uses_floats:
            tests += [f"(float) (int) ({left} & 255) * 3 * scale > 200"] * 3
        test = self.random.choice(tests)
        if self.random.random() < 0.5:
            return test
        return f"CHANCE ({test}, {self.random.choice(CHANCES)})"

    def store(self, place: str, sign: str = "") -> str:
        value = self.value(2)
        store = f"{place} = (unsigned) {place} {sign} {value};" if sign \
            else f"{place} = {value};"
        return f"if (key) {store}" if self.guards else store

    def arm(self, depth: int) -> str:
        count = self.random.choice([1, 1, 2])
        return "{ %s }" % " ".join(self.statement(depth) for _ in range(count))

    def leave(self) -> str:
        ways = [f"return {self.value()};", "goto done;"]
        return self.random.choice(ways + ["break;"] * 2 * self.in_loop)

    def statement(self, depth: int) -> str:
        x, y = self.random.sample(self.variables, 2)
        makers = [
            lambda: f"{x} = {self.value(2)};",
            lambda: f"{x} += {self.value()};",
            lambda: f"{{ unsigned old = {x}; {x} = {y}; {y} = old + 1; }}",
            lambda: f"if ({self.test()}) {x}++;",
            lambda: f"if ({x} > {y}) {x} = {y}; else if ({x} < 9) {x} = 9;",
        ]
        if self.in_loop:
            makers += [lambda: self.store(f"out[{self.index}]")] * 3
            makers += [lambda: f"if ({self.test()}) {x} = i;"]
        if self.keeps_state:
            makers += [lambda: self.store(self.cell(), "+")] * 3
        if self.keeps_state and not self.guards:
            makers += [lambda: f"{{ unsigned *at = table + ({x} & 7); "
                               f"at[0] = {y}; at += key & 3; {y} += at[1]; "
                               f"{x} += at - table; }}"]
        if self.uses_floats:
            makers += [lambda: f"sum += (float) (int) ({self.operand()} & 63) "
                               "* scale;"] * 2
        if self.calls:
            makers += [lambda: f"if (CHANCE ({self.test()}, 0.02)) "
                               f"{x} ^= callee ({self.value()});"] * 2
        if depth > 0:
            makers += [
                lambda: f"if ({self.test()}) {self.arm(depth - 1)}",
                lambda: f"if ({self.test()}) {self.arm(depth - 1)}",
                lambda: f"if ({self.test()}) {self.arm(depth - 1)} "
                        f"else {self.arm(depth - 1)}",
                lambda: f"if (CHANCE (({self.value()}) % 16 == 7, 0.01)) "
                        + self.leave()]
        return self.one_of(*makers)

    def statements(self, least: int, most: int) -> list[str]:
        return [self.statement(2)
                for _ in range(self.random.randint(least, most))]

    def loop(self) -> list[str]:
        shapes = ["search"] if not self.counts else [
            "up", "up", "do", "unequal", "pointers",
            *([] if self.searches else ["down"])]
        shape = self.random.choice(shapes)
        self.index = "0" if shape == "pointers" else "i"
        self.takes_none = shape != "do"
        head, tail = {
            "search": ("for (i = 0;; i++) {", "}"),
            "up": ("for (i = 0; i < count; i++) {", "}"),
            "unequal": ("for (i = 0; i != count; i++) {", "}"),
            "do": ("do {", "} while (++i < count);"),
            "down": ("for (i = count; i-- > 0;) {", "}"),
            "pointers": ("for (; count-- > 0; i++, in++, other++, out++) {",
                         "}")}[shape]
        self.in_loop = True
        body = self.statements(1, 3)
        self.in_loop = False
        if self.searches:
            body.insert(0, f"if (CHANCE (in[{self.index}] == STOP, 0.005)) "
                        + self.random.choice([self.leave(), "break;"]))
        return [head, *body, tail]

    def text(self, name: str) -> str:
        pointer = self.type + (" *restrict" if self.restricts else " *")
        names = self.variables
        body = "\n  ".join([
            f"{pointer} out = o, *state = s;",
            f"const {pointer} in = p, *other = q;",
            *(f"unsigned {x} = key * {i + 1};" for i, x in enumerate(names)),
            "float sum = 0, scale = (int) (key & 3);",
            f"{self.random.choice(COUNTERS)} i = 0;",
            *self.statements(0, 2), *self.loop(),
            *self.statements(0, 1), "done:",
            "return %s + (int) sum;" % " ^ ".join(self.random.sample(
                [*names, "i"], self.random.randint(1, len(names))))])
        star = "*restrict " if self.restricts else "*"
        parameters = (f"(void {star}o, const void {star}p, const void *q, "
                      "void *s, int count, unsigned key)")
        traits = ["COUNTS"] * self.counts + ["SEARCHES"] * self.searches \
            + ["TAKES_NONE"] * self.takes_none \
            + ["OVERLAPS"] * (self.counts and not self.restricts)
        return (f"KERNEL\n{name} {parameters}\n{{\n  {body}\n}}\n"
                f"TWIN\n{name}_twin {parameters}\n{{\n  {body}\n}}\n"
                f'#define CHECK_{name} check ("{name}", {name}, {name}_twin, '
                f"{TYPES[self.type]}, {' | '.join(traits)}, "
                f"{self.guards:d})\n")


class Nest(Kernel):
    """Loops within a loop, over the arrays as rows, columns or windows."""

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.searches = self.calls = self.guards = self.keeps_state = False
        self.counts = True
        self.variables = "ab"

    def inner(self, index: str, width: str) -> str:
        """A loop around a recurrence in "h", and perhaps "f"."""
        pick = self.random.choice
        element = f"(unsigned) {pick(['in', 'in', 'out'])}[{index}]"
        steps = [f"h = (h ^ {element}) * {pick(['key', 'h', '0x1234567u'])}"
                 f"{pick(['', ' * key', ' + other[j]', ' + j', ' + r'])};"]
        if self.uses_floats:
            steps.append(f"f = f * 0.5f + (int) ({element} & 63);")
        steps += pick([[], [], [f"out[{index}] = h >> 3;"],
                       [f"out[{index}] = h >> 3;"], ["out[j] = h;"],
                       ["if (key & 4) h += 5;"], ["if (j) h ^= h >> 7;"]])
        head = pick([f"for (int j = 0; j < {width}; j++)",
                     f"for (int j = {width}; j-- > 0;)"])
        return f"{head} {{ {' '.join(steps)} }}"

    def loop(self) -> list[str]:
        pick = self.random.choice
        width = pick(["width", "width", "width", "3"])
        rows, index = pick([
            (f"{width} ? count / {width} : count", f"r * {width} + j"),
            (f"{width} ? count / {width} : count", "j * rows + r"),
            (f"{width} ? count - {width} + 1 : count", "r + j")])
        inner = [self.inner(index, width) for _ in range(pick([1, 1, 1, 2]))]
        if self.random.random() < 0.2:
            inner = ["for (int k = 0; k < width; k++) { h++;", *inner, "}"]
        return [f"int width = (key >> 3) % 6, rows = {rows};",
                pick(["for (int r = 0; r < rows; r++) {",
                      "for (int r = rows - 1; r >= 0; r--) {"]),
                f"unsigned h = {pick(['1', 'key', 'in[r]', 'out[r]'])};",
                "float f = r;", *inner, "h += (int) f;",
                pick(["out[r] = h;", "out[r] = h;", "a += h;", "b = h;",
                      "out[r] += h; a ^= h;", "state[0] += h;"]), "}"]


def program(seed: int) -> str:
    random = Random(seed)
    names = [f"kernel{i}" for i in range(KERNELS)]
    return "\n".join([
        '#include "driver.h"',
        *((Nest if name in names[-NESTS:] else Kernel)(random).text(name)
          for name in names),
        "int\nmain (void)\n{", *(f"  CHECK_{name};" for name in names), "}\n"])
