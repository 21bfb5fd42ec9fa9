"""tailor-report, on reports that the plugin has just written.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import copy
import json
import os
import re

from manual.machine import SOURCE

from .harness import DEMO, MARKUP, NEST, STREAM, ReportTest

CALLING_LOOP = """
void tick (int);
static inline void ticks (int *p, int n) { while (n--) tick (*p++); }
"""


class SummaryTest(ReportTest):
    def test_repeats_count_once(self) -> None:
        self.make_report(NEST)
        once = self.summary()
        self.make_report(NEST, "-dumpbase", "other")
        self.assertIn("1 unit, 1 function.", once)
        self.assertEqual(self.summary(), once.replace("1 unit", "2 units"))

    def test_figures_are_those_of_the_report(self) -> None:
        self.make_report(NEST, arguments=("enable=diffenc",))
        unit, summary = self.unit(), self.summary()
        applied = [remark for remark in unit["functions"][0]["remarks"]
                   if remark["kind"] == "applied"]
        row = re.findall(r"(\S+) +100.0% +(\d+)  decay \(test.c:4\)",
                         summary)[0]
        self.assertAlmostEqual(float(row[0]), delta=0.06,
                               second=sum(r["cycles"] for r in applied))
        self.assertEqual(int(row[1]), len(applied))
        live, = (n["max_live"] for n in unit["loop_nests"] if n["selected"])
        self.assertRegex(summary, rf" {live['int']} +{live['fp']}  test.c:")
        self.assertRegex(summary, rf" {unit['bundles']['mask_bits'] / 8:.0f} "
                                  r".* 8 slots, with masks")
        costs = re.findall(r"from (\S+) to ([\d.]+)", str(applied))[0]
        self.assertRegex(summary, r"Differential encoding\n +{:.0f} +{:.0f} "
                         .format(*map(float, costs)))

    def test_what_gcc_does_too_is_no_gain(self) -> None:
        for only, source in (
                ("delay-slots", "int add (int a, int b) { return a + b; }"),
                ("limited-combine", """
                 int f (int *p, int c, float *q)
                 { int t = p[3] * c; *q = 1; return c > 0 ? t : 0; }""")):
            self.make_report(source, arguments=(f"only={only}",))
            self.assertEqual({remark["cycles"] for remark
                              in self.unit()["functions"][0]["remarks"]
                              if remark["kind"] == "applied"}, {0})

    def gain_of(self, source: str, only: str) -> float:
        self.make_report(source, arguments=(f"only={only}",))
        return float(sum(remark["cycles"] for remark
                         in self.unit()["functions"][0]["remarks"]
                         if remark["kind"] == "applied"))

    def test_known_trips_count_once_each(self) -> None:
        loop = """int f (int *p, int s) {{ for (int i = 0; i < {}; i++)
            s += p[i] * p[i + 1] >> 2; return s; }}"""
        for only in ("schedule", "unroll"):
            short, long = (self.gain_of(loop.format(trips), only)
                           for trips in (1000, 100000))
            self.assertAlmostEqual(long / short, 100, delta=5, msg=only)

    def test_blocks_run_as_often_as_a_known_loop(self) -> None:
        self.make_report("""void g (int); int f (int *p, int a, int b)
            { if (__builtin_expect (*p, 1)) return a + b;
              for (int i = 0; i < 100000; i++) g (a + i);
              return b; }""")
        runs = [b["frequency"] for b in self.unit()["functions"][0]["prolog"]]
        self.assertAlmostEqual(max(runs), 0.1 * 100000, delta=1)

    def test_guessed_trips_are_bounded(self) -> None:
        loops = "".join(f"for (; *p{i}; p{i} = (int *) p{i}[1]) "
                        for i in range(8))
        pointers = ", ".join(f"int *p{i}" for i in range(8))
        self.assertLess(self.gain_of(
            f"void f ({pointers}) {{ {loops} *p7 += p7[2] * p0[3]; }}",
            "schedule,delay-slots"), 20000)

    def test_studies_are_shown_on_request(self) -> None:
        self.make_report(NEST)
        self.assertNotRegex(self.report("reports").stdout,
                            "MaxLive by|Alias|bundles")

    def test_passes_are_explained_and_guesses_are_called_so(self) -> None:
        self.make_report(STREAM)
        for text in ("prolog: Use scratch registers", "Cycles are guesses",
                     "get (test.c:8), most by prolog"):
            self.assertIn(text, self.summary())

    def test_a_profile_is_not_asked_for_twice(self) -> None:
        self.make_report(NEST)
        self.assertIn("with a profile", self.summary())
        unit = self.unit()
        unit["functions"][0]["calls"] = 10
        next((self.folder / "reports").iterdir()).write_text(json.dumps(unit))
        self.assertNotIn("with a profile", self.summary())

    def test_a_changed_source_is_named(self) -> None:
        self.make_report(NEST)
        self.assertEqual(self.report("reports").stderr, "")
        os.utime(next((self.folder / "reports").iterdir()), (0, 0))
        self.assertIn("test.c has changed", self.report("reports").stderr)

    def test_alias_precision(self) -> None:
        self.make_report(STREAM)
        counts = self.unit()["alias"]
        queries = sum(counts.values())
        answered = 100 - 100 * counts["unknown"] / queries
        self.assertRegex(self.summary(),
                         rf"Alias precision\n +{queries} +{answered:.1f}% ")

    def test_nests_that_do_not_fit_come_first(self) -> None:
        self.make_report(NEST)
        self.make_report(NEST.replace("decay", "cramped"), "-dumpbase", "b",
                         arguments=("ssp-fp-registers=0",))
        self.assertRegex(self.summary(),
                         r"by nest\n.*cramped.*does not fit\n +Try: split")

    def test_every_level_counts_for_its_own_depth(self) -> None:
        self.make_report(NEST)
        outer, inner = (n["max_live"] for n in self.unit()["loop_nests"])
        self.assertGreater(outer["int"], inner["int"])
        self.make_report(NEST, arguments=("ssp-fp-registers=0",))
        outer, inner = (n["max_live"] for n in self.unit()["loop_nests"])

        def row(live: dict[str, int], key: int) -> str:
            return (r"\n +1 +1 +{int}.0 +{int} +{fp}.0 +{fp} +0.0%  "
                    .format(**live) + str(key))

        summary = self.summary()
        self.assertRegex(summary, "by depth" + row(inner, 1) + row(outer, 2))
        self.assertRegex(summary, "by level" + row(outer, 1) + row(inner, 2))
        share = 50 * sum(live["int"] <= 8 for live in (outer, inner))
        self.assertRegex(summary, rf"that fit\n +{share}.0% .* in 8 registers")
        self.assertRegex(summary, r"100.0% +100.0%  in \d+ registers\n\n")

    def test_system_headers_are_left_out(self) -> None:
        (self.folder / "inc").mkdir()
        (self.folder / "inc/lib.h").write_text(CALLING_LOOP + NEST)
        source = "#include <lib.h>\nvoid f (int *p) { ticks (p, *p); }\n"
        self.make_report(source, "-Iinc")
        self.assertRegex(self.summary(),
                         r"lib.h:3: .*holds a call\n +Try: let the callee")
        self.assertIn("decay", self.summary())
        for flags in ((), ("-save-temps",)):
            self.make_report(source, "-isystem", "inc", *flags)
            self.assertNotRegex(self.summary(), "lib.h|decay")
            self.assertIn("f (test.c:2)", self.summary())

    def test_a_line_inlined_twice_is_one_missed_chance(self) -> None:
        self.make_report(CALLING_LOOP + "void f (int *p) { ticks (p, *p); }"
                                        "void g (int *p) { ticks (p, p[1]); }")
        self.assertEqual(
            re.findall(r"(\d+)  test.c:3: unroll", self.summary()), ["2"])

    def test_names_do_not_reach_the_terminal(self) -> None:
        self.make_report('#line 1 "a\\033[2J.c"\n' + STREAM)
        self.assertIn("get (a?[2J.c:", self.summary())

    def test_an_empty_build_says_why(self) -> None:
        self.make_report(NEST, "-flto")
        self.assertIn("with -flto, the link needs", self.summary())

    def test_advice_answers_words_that_the_plugin_has(self) -> None:
        def strings(text: str) -> str:
            return re.sub(r'"\s+"', "", text)

        plugin = "".join(strings(path.read_text())
                         for path in (SOURCE / "plugin").rglob("*.cc"))
        words = re.findall(r'\{ "([^"]+)",', strings(
            (SOURCE / "tools/report/advice.cc").read_text()))
        self.assertIn("holds a call", words)
        self.assertEqual([w for w in words if w not in plugin], [])


class PageDataTest(ReportTest):
    def test_source_stays_text(self) -> None:
        line = f"get (struct stream *s) /* {MARKUP} */"
        self.make_report(STREAM.replace("get (struct stream *s)", line)
                         .replace("\n", "\r\n"))
        lines, = self.page_data()["sources"].values()
        self.assertIn(line, lines.values())

    def test_a_name_that_is_not_utf_8_has_its_source(self) -> None:
        name = os.fsdecode(b"caf\xe9.h")
        (self.folder / name).write_text(STREAM)
        self.make_report("", "-include", name)
        lines, = self.page_data()["sources"].values()
        self.assertIn("get (struct stream *s)", lines.values())

    def test_the_picture_has_every_block_and_save(self) -> None:
        self.make_report(DEMO.read_text())
        functions = [f for f in self.page_data()["functions"] if f["blocks"]]
        self.assertTrue(functions)
        for function in functions:
            graph = function["saves"]
            self.assertEqual(sum(int(node["text"][0].split()[0])
                                 for node in graph["nodes"][2:]),
                             len(function["blocks"]))
            for verb in ("save ", "restore "):
                self.assertEqual(
                    {name for edge in graph["edges"] for line in edge["text"]
                     if line.startswith(verb) for name in line.split()[1:]},
                    {name for block in function["blocks"]
                     for name in block["saved"]})

    def test_live_counts_peak_at_max_live(self) -> None:
        for kernel in ("doc/examples/nest.c", "doc/examples/demo.c",
                       "bench/kernels/tensor.c"):
            self.make_report(f'#include "{SOURCE / kernel}"',
                             "-dumpbase", os.path.basename(kernel))
        loops = [loop for function in self.page_data()["functions"]
                 for loop in function["loops"] if "max_live" in loop]
        self.assertTrue({1, 2} <= {len(loop["levels"]) for loop in loops})
        for loop in loops:
            self.assertEqual(loop["max_live"], {
                kind: max(counts) for kind, counts in loop["live"].items()})


class BadInputTest(ReportTest):
    def test_damaged_files_are_named_and_skipped(self) -> None:
        self.make_report(NEST)
        unit, good = self.unit(), self.summary()
        bad = {"cut": json.dumps(unit)[:900], "empty": "", "list": "[]",
               "later": '{"format": 99}', "deep": "[" * 10**5 + "]" * 10**5}
        for key, value in (("ii", 0), ("ii", 2**40), ("levels", []),
                           ("values", [{"class": "int", "defs": [-1]}]),
                           ("max_live", 3), ("line", "x")):
            changed = copy.deepcopy(unit)
            changed["functions"][0]["line"] += 1
            changed["loop_nests"][-1][key] = value
            bad[f"{key}{len(bad)}"] = json.dumps(changed)
        for name, text in bad.items():
            (self.folder / f"reports/{name}.json").write_text(text)
        os.mkfifo(self.folder / "reports/pipe.json")

        done = self.report("reports", "--top", "99", "--studies", status=1)
        self.assertEqual(done.stdout, good)
        for name in (*bad, "pipe"):
            self.assertIn(f"skipped reports/{name}.json", done.stderr)
        self.assertRegex(done.stderr, "later.json.*later version")
        self.report("reports", "--html", "page.html", status=1)
        self.assertIn("cut.json", (self.folder / "page.html").read_text())

    def test_bad_commands(self) -> None:
        self.make_report(NEST)
        for line, cause, status in (
                ("absent", "cannot read absent", 1), (".", "no reports", 1),
                ("reports --html absent/p", "absent/p", 1),
                ("", "name one folder", 2), ("--nest .", "--nest", 2),
                ("--top x .", "needs a number", 2),
                ("--stock a .", "--stock needs --run", 2),
                ("--run absent reports", "absent", 1),
                ("--run test.c reports", "test.c", 1)):
            self.assertIn(
                cause, self.report(*line.split(), status=status).stderr)
