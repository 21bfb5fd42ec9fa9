"""The page, in a real browser.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import itertools
import json
import re
import time
from collections.abc import Callable

from bench import prepare, programs

from .browser import Browser
from .firefox import value_in_firefox
from .harness import DEMO, MARKUP, NEST, STREAM, ReportTest


class BrowserTest(ReportTest):
    def setUp(self) -> None:
        super().setUp()
        self.page = self.folder / "page.html"

    def open_page(self, *words: str, status: int = 0) -> Browser:
        self.report("reports", "--html", self.page.name, *words,
                    status=status)
        browser = Browser()
        self.addCleanup(browser.close)
        self.addCleanup(lambda: self.assertEqual(browser.complaints(), []))
        browser.open(self.page)
        return browser


class PageTest(BrowserTest):
    def test_summary_leads_to_annotated_source_and_back(self) -> None:
        self.make_report(DEMO.read_text(), arguments=("enable=diffenc",))
        browser = self.open_page("--studies")
        browser.screenshot("summary")
        self.assertEqual(
            " ".join(browser.each("main > p, main table", "e.innerText")
                     ).split(),
            self.report("reports", "--studies").stdout.split())
        self.assertEqual(
            browser.each(".plot .int polyline", "e.points.length")[:2], [2, 2])
        name = browser.each("main a")[0].split()[0]
        browser.click("main a")
        browser.wait_for_heading(name)
        browser.screenshot("source")
        function, = (f for f in self.unit()["functions"] if f["name"] == name)
        self.assertLessEqual(
            {r["line"] for r in function["remarks"]},
            set(browser.each(".line:has(+ .applied, + .missed) span",
                             "+e.textContent")))
        browser.value("history.back()")
        browser.wait_for_heading("Summary")
        browser.resize(420, 800)
        browser.screenshot("narrow")
        self.assertLessEqual(
            browser.value("document.documentElement.scrollWidth"), 420)

    def test_own_lines_come_before_inlined_ones(self) -> None:
        self.make_report("""static inline void square (int *p)
            { for (int i = 0; i < 24; i++) p[i] *= p[i]; }
            /* A gap.  */
            void
            outer (int *p) { square (p); }""")
        browser = self.open_page()
        browser.choose("outer")
        self.assertEqual([h.split()[0] for h in browser.each("h3")[:2]],
                         ["Source", "Inlined"])
        self.assertEqual(browser.each(".line span")[0], "4")
        browser.choose("square")
        self.assertEqual(browser.each(".hosts"),
                         ["It was inlined into outer."])

    def test_graph_shows_where_the_saves_went(self) -> None:
        self.make_report(STREAM)
        browser = self.open_page()
        browser.choose("get")
        browser.screenshot("graph")
        blocks = self.unit()["functions"][0]["prolog"]
        rows = browser.each(".blocks tr:has(td)",
                            "[...e.cells].map(c => c.textContent)")
        self.assertEqual([row[4].split() for row in rows],
                         [block["must_kill"] for block in blocks])
        labels = browser.each(".saves text")
        for verb in ("save", "restore"):
            self.assertEqual(sum(label.startswith(verb) and "$31" in label
                                 for label in labels), 1)
        boxes = browser.each(".saves text",
                             "e.getBoundingClientRect().toJSON()")
        for a, b in itertools.combinations(boxes, 2):
            self.assertTrue(a["right"] <= b["left"] or b["right"] <= a["left"]
                            or abs(a["y"] - b["y"]) > 12)

    def test_measured_lines_and_links_to_them(self) -> None:
        self.run_metered("fast", "-g", str(DEMO), *self.tailoring())
        browser = self.open_page("--run", "fast.json")
        browser.screenshot("measured")
        rows = len(browser.each("tr"))
        browser.click(".more")
        self.assertGreater(len(browser.each("tr")), rows)
        selector = "main a[href*='&at=']"
        cycles = browser.each(selector,
                              "e.closest('tr').cells[0].innerText")[0]
        line, name = re.findall(r":(\d+), in (\w+)",
                                browser.each(selector)[0])[0]
        browser.click(selector)
        browser.wait_for_heading(name)
        browser.screenshot("measured-source")
        self.assertEqual(browser.each(".subject span"), [line])
        self.assertRegex(browser.each(".subject .cost")[0],
                         rf"^{cycles} cycles: \w+ \d+%")
        self.assertIn(name, browser.value("document.title"))

    def test_a_link_outlasts_a_rebuild(self) -> None:
        self.make_report(NEST)
        browser = self.open_page()
        browser.choose("decay")
        for source, start in ((STREAM + NEST, "decay"), (STREAM, "Summary")):
            self.make_report(source)
            self.report("reports", "--html", self.page.name)
            browser.value("document.querySelector('h2').remove()")
            browser.call("Page.reload")
            browser.wait_for_heading(start)
        self.assertIn("no function decay", browser.each(".damaged")[0])

    def test_search_and_filters(self) -> None:
        self.make_report(DEMO.read_text())
        browser = self.open_page()
        browser.search("nothing like it")
        self.assertIn("No function", browser.each("#functions")[0])
        browser.search("inter")
        browser.press_enter()
        browser.wait_for_heading("intern")
        browser.choose("main")
        self.assertEqual(browser.value("document.activeElement.ariaCurrent"),
                         "page")
        shown = ":is(.applied, .missed):not([hidden])"
        browser.click("[name=applied]")
        self.assertEqual(set(browser.each(shown, "e.className")), {"missed"})
        browser.click("[name=applied]")
        browser.click("[name=least]")
        browser.call("Input.insertText", text="1")
        self.assertGreaterEqual(
            min(browser.each(shown, "+e.dataset.cycles")), 1)

    def test_firefox_draws_what_chromium_does(self) -> None:
        self.make_report(STREAM + NEST)
        every_view = """["#", ...data.functions.map(f => linkTo(f))]
            .map(to => {
            history.replaceState(null, "", to);
            show();
            return [main.textContent,
                    [...main.querySelectorAll("svg :is(rect, path, text)")]
                    .filter(e => e.getBoundingClientRect().width > 1)
                    .filter(e => !e.closest("marker, .saves")).length,
                    main.querySelectorAll(".saves rect").length];
            })"""
        drawn = self.open_page("--studies").value(every_view)
        self.assertEqual(value_in_firefox(self.page, every_view), drawn)
        self.assertTrue(all(shapes or boxes for _, shapes, boxes in drawn))

    def test_dark_theme(self) -> None:
        self.make_report(STREAM)
        browser = self.open_page()
        browser.call("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": "dark"}])
        browser.choose("get")
        browser.screenshot("dark")
        colour = browser.value(
            "getComputedStyle(document.body).backgroundColor")
        self.assertLess(max(map(int, re.findall(r"\d+", colour))), 64)

    def test_nest_is_drawn_against_the_limit(self) -> None:
        self.make_report(NEST, arguments=("ssp-int-registers=1",))
        browser = self.open_page()
        browser.choose("decay")
        browser.screenshot("nest")
        nests = self.unit()["loop_nests"]
        self.assertEqual(
            browser.each(".kernel", "[e.rows.length, e.rows[0].cells.length]"),
            [[n["ii"] + 1, n["levels"][0]["last_stage"] + 2] for n in nests])
        self.assertIn("mulsf3 :10", browser.each(".kernel td"))
        self.assertEqual(len(browser.each(".lifetimes rect")),
                         sum(len(n["values"]) for n in nests))
        # The heights of each peak and of its limit are as their numbers.
        limits = self.unit()["ssp"]["machine"]["registers"]
        drawn = browser.each(".live", """e.getBBox().height
            / (e.getBBox().y + e.getBBox().height
               - e.parentNode.querySelector('.limit').y1.baseVal.value)""")
        self.assertEqual([round(ratio, 3) for ratio in drawn], [
            round(n["max_live"][kind] / limits[kind], 3)
            for n in nests for kind in ("int", "fp")])
        self.assertGreater(max(drawn), 1)

    def test_names_and_source_stay_text(self) -> None:
        name = MARKUP.replace("/", "") + ".h"
        (self.folder / name).write_text(f"""
            struct b; struct img;
            template <class T> int pick (T *, int *p, int n) // {MARKUP}
            {{ int s = 0; while (n--) s += p[n] * p[n]; return s; }}
            template int pick (b *, int *, int);
            template int pick (img *, int *, int);""")
        self.gcc = re.sub(r"gcc(?=[^/]*$)", "g++", self.gcc)
        self.make_report(f'#include "{name}"', "-fno-ipa-icf")
        (self.folder / "reports" / f"{name}.json").write_text(MARKUP)
        browser = self.open_page(status=1)
        self.assertIn(name, browser.each(".damaged")[0])
        self.assertEqual(browser.each("b, img"), [])
        browser.choose("int pick<img>(img*")
        browser.screenshot("text")
        for text in (MARKUP, name):
            self.assertIn(text, browser.each("main")[0])
        self.assertEqual(browser.each("b, img"), [])
        self.assertEqual(len(browser.each(".kernel")), 1)

    def test_missing_source_and_a_damaged_graph_spare_the_rest(self) -> None:
        self.make_report(STREAM)
        unit = self.unit()
        unit["functions"][0]["prolog"][0]["successors"] = None
        next((self.folder / "reports").iterdir()).write_text(json.dumps(unit))
        (self.folder / "test.c").unlink()
        browser = self.open_page()
        browser.choose("get")
        for text in ("could not be read", "prolog: sets up", "is damaged",
                     "with templates"):
            self.assertIn(text, browser.each("main")[0])


class SqliteTest(BrowserTest):
    def test_opens_quickly(self) -> None:
        sqlite, = (p for p in programs.MAIN if p.name == "sqlite")
        unit = prepare.units_of(sqlite)[0]
        self.make_report(f'#include "{unit.source}"', *unit.flags)
        browser = self.open_page()

        def timed(what: str, step: Callable[[], object]) -> float:
            start = time.monotonic()
            step()
            seconds = time.monotonic() - start
            print(f"{seconds:5.2f} s  {what}")
            return seconds

        timed("to print the summary", self.summary)
        timed(f"to write the page, of {self.page.stat().st_size / 1e6:.1f} MB",
              lambda: self.report("reports", "--html", self.page.name))
        browser.call("Page.navigate", url="about:blank")
        self.assertLess(timed("to open it",
                              lambda: browser.open(self.page)), 3)
        browser.screenshot("sqlite")
        self.assertLess(timed("to find and draw sqlite3VdbeExec",
                              lambda: browser.choose("sqlite3VdbeExec")), 3)
        browser.screenshot("sqlite-function")

        damaged = browser.value("""data.functions.filter((f, i) => {
            main.replaceChildren();
            showFunction(f, data.gains[i]);
            return main.querySelector(".damaged");
          }).map(f => f.name)""")
        self.assertEqual(damaged, [])
        self.assertEqual(browser.value("""data.functions.flatMap(f => f.loops)
            .filter(n => n.max_live && greatest(n.live.int) != n.max_live.int)
            .length"""), 0)
