// Draws the data that page.cc wrote.  Only one function is drawn at a time, so
// that a large build opens at once.
// SPDX-License-Identifier: GPL-3.0-or-later
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const main = document.querySelector("main");
const MAX_LISTED = 300, ROW = 22, MARGIN = 40, PLOT_WIDTH = 760;
const CLASS_NAMES = { int: "integer", fp: "floating-point" };

// Append an element to PARENT.  Users' text only ever goes in as text.
function add(parent, tag, attributes = {}, text = "") {
  const inDrawing = tag === "svg" || parent instanceof SVGElement;
  const node = inDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag)
                         : document.createElement(tag);
  node.textContent = text;
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return parent.appendChild(node);
}

const scroller = parent => add(parent, "div", { class: "wide" });
const caption = (parent, text) => add(parent, "p", { class: "faint" }, text);
const advise = (parent, text) => text && add(parent, "div", { class: "advice" }, `Try: ${text}`);
const fullPlace = ([file, line]) => `${data.strings[file]}:${line}`;
const greatest = numbers => numbers.reduce((a, b) => Math.max(a, b), 0);

function group(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  }
  return groups;
}

// The summary.

// A line for each class of registers, with both axes from zero.
function showPlot(plot) {
  const WIDTH = 360, HEIGHT = 140, LEFT = 60, TOP = 24, points = [...plot.int, ...plot.fp];
  const right = greatest(points.map(([x]) => x)), top = Math.max(1, Math.ceil(greatest(points.map(([, y]) => y))));
  const x = value => LEFT + WIDTH * value / right, y = value => TOP + HEIGHT * (1 - value / top);
  const svg = add(scroller(main), "svg", { class: "plot", width: LEFT + WIDTH + 20, height: TOP + HEIGHT + 40,
                                           role: "img", "aria-label": `${plot.up} against ${plot.across}` });
  for (const value of [0, top / 2, top]) {
    add(svg, "line", { class: "rule", x1: x(0), x2: x(right), y1: y(value), y2: y(value) });
    add(svg, "text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, value);
  }
  for (const [value] of plot.int) add(svg, "text", { x: x(value), y: y(0) + 16, "text-anchor": "middle" }, value);
  add(svg, "text", { x: x(right / 2), y: y(0) + 34, "text-anchor": "middle" }, plot.across);
  add(svg, "text", { x: 0, y: 10 }, plot.up);
  Object.entries(CLASS_NAMES).forEach(([kind, name], i) => {
    const line = add(svg, "g", { class: kind });
    add(line, "polyline", { points: plot[kind].map(([across, up]) => `${x(across)},${y(up)}`).join(" ") });
    for (const [across, up] of plot[kind]) add(line, "circle", { cx: x(across), cy: y(up), r: 3 });
    add(line, "circle", { cx: 200 + 90 * i, cy: 6, r: 3 });
    add(svg, "text", { x: 208 + 90 * i, y: 10 }, name);
  });
}

function showTable({ headings, rows, more, plot }) {
  const table = add(plot ? scroller(main) : main, "table", { class: "summary" }), head = add(table, "tr");
  for (const heading of headings.slice(0, -1)) add(head, "th", { class: "figure" }, heading);
  add(head, "th", {}, headings.at(-1) + (more ? ` (${rows.length} of ${rows.length + more})` : ""));
  for (const row of rows) {
    const line = add(table, "tr");
    for (const cell of row.cells.slice(0, -1)) add(line, "td", { class: "figure" }, cell);
    const subject = add(line, "td");
    if (row.function < 0) subject.textContent = row.cells.at(-1);
    else add(subject, "a", { href: `#${row.function}` }, row.cells.at(-1));
    advise(subject, row.advice);
  }
  if (plot?.int.length > 1) showPlot(plot);
}

function showSummary() {
  add(main, "h2", {}, "Summary");
  add(main, "p", {}, data.headline);
  for (const line of data.damaged) add(main, "p", { class: "damaged" }, `Skipped ${line}`);
  data.tables.forEach(showTable);
}

// The source, with each remark below its line.

function showRemark(parent, [, applied, text, cycles, count, advice]) {
  const box = add(parent, "div", { class: applied ? "applied" : "missed" },
    (applied ? "" : "missed · ") + data.strings[text] + (count > 1 ? ` ×${count}` : "")
    + (cycles >= 0.05 ? ` (${cycles.toFixed(1)} cycles a call)` : ""));
  advise(box, data.strings[advice]);
}

// Show the lines of FILE around REMARKS, and from the line START if there is one.
function showLines(heading, file, remarks, start) {
  add(main, "h3", {}, heading);
  const lines = data.sources[file] ?? {}, byLine = group(remarks, ([[, line]]) => line);
  if (!data.sources[file]) caption(main, "The file could not be read when this page was made.");
  const wanted = new Set();
  for (const line of start ? [start, ...byLine.keys()] : byLine.keys())
    for (let n = Math.max(line - data.context, start - 1); n <= line + data.context; ++n)
      if (n in lines || byLine.has(n)) wanted.add(n);
  [...wanted].sort((a, b) => a - b).forEach((n, i) => {
    if (i > 0 && !wanted.has(n - 1)) add(add(main, "div", { class: "line" }), "span", { class: "faint" }, "⋮");
    const row = add(main, "div", { class: "line" });
    add(row, "span", { class: "faint" }, n);
    add(row, "pre", {}, lines[n] ?? "");
    for (const remark of byLine.get(n) ?? []) showRemark(main, remark);
  });
}

// The function's own lines come first: what lies above them was inlined.
function showSource(f) {
  const [ownFile, ownLine] = f.at, isOwn = ([[file, line]]) => file === ownFile && line >= ownLine;
  showLines("Source", ownFile, f.remarks.filter(isOwn), ownLine);
  for (const [file, remarks] of group(f.remarks.filter(r => !isOwn(r)), ([[file]]) => file))
    showLines(`Inlined from ${data.strings[file]}`, file, remarks, 0);
}

// The control-flow graph: a block in each row, and the edges to the left.

// Give each edge the nearest lane in which it meets no other, shortest first.
function assignLanes(edges) {
  const lanes = [];
  for (const edge of edges.sort((a, b) => (a.high - a.low) - (b.high - b.low))) {
    edge.lane = lanes.findIndex(lane => lane.every(e => e.high <= edge.low || edge.high <= e.low));
    if (edge.lane < 0) edge.lane = lanes.push([]) - 1;
    lanes[edge.lane].push(edge);
  }
  return lanes.length;
}

function drawEdges(parent, blocks, rowOf) {
  const edges = blocks.flatMap((b, from) => b.successors.map(n => rowOf.get(n)).map(
    to => ({ from, to, low: Math.min(from, to), high: Math.max(from, to) })));
  const lanes = assignLanes(edges), gap = Math.min(9, 200 / lanes), right = 14 + lanes * gap;
  const svg = add(parent, "svg", { width: right, height: (blocks.length + 1) * ROW });
  for (const { from, to, lane } of edges) {
    const down = to > from ? 4 : -4, start = (from + 1.5) * ROW + down, end = (to + 1.5) * ROW - down;
    add(svg, "path", { class: to > from ? "edge" : "edge back",
      d: `M${right},${start} H${right - 12 - lane * gap} V${end} H${right} m-5,-3 l5,3 l-5,3` });
  }
}

function showGraph(blocks) {
  add(main, "h3", {}, "Where the saves went");
  caption(main, "Shaded blocks have a frame.  MustKill holds the registers that every path from a block "
    + "overwrites.  Saves are made on edges into a block, and restores on edges out of it.");
  const graph = add(scroller(main), "div", { class: "graph" });
  const rowOf = new Map(blocks.map((b, i) => [b.block, i]));
  drawEdges(graph, blocks, rowOf);
  const sources = group(blocks.flatMap(b => b.successors.map(to => [to, b])), ([to]) => to);
  // What B has saved and one of its NEIGHBOURS has not; all, at an end of the function.
  const beyond = (b, neighbours) => b.saved.filter(
    reg => !neighbours.length || neighbours.some(other => !other.saved.includes(reg)));
  const table = add(graph, "table", { class: "blocks" }), head = add(table, "tr");
  for (const heading of ["block", "line", "runs", "MustKill", "saves", "restores"]) add(head, "th", {}, heading);
  for (const b of blocks) {
    const row = add(table, "tr", b.frame ? { class: "frame" } : {});
    const before = (sources.get(b.block) ?? []).map(([, from]) => from);
    const after = b.successors.map(n => blocks[rowOf.get(n)]);
    const restored = beyond(b, after).join(" ");
    for (const cell of [b.block, b.line, b.frequency.toFixed(2), b.must_kill.join(" "), beyond(b, before).join(" "),
                        restored && !after.length ? `${restored}, if it returns` : restored])
      add(row, "td", {}, cell);
  }
}

// A nest: its kernel, its lifetimes, and its live count.

const stagesOf = nest => nest.levels[0].last_stage + 1;

function showKernel(nest) {
  add(main, "h4", {}, "Kernel");
  caption(main, "Each insn has the name of GCC's pattern for it, and its line in the source."
    + (nest.levels.length > 1 ? "  The shaded stages are those of the innermost loop." : ""));
  const label = ([, insn, line]) => data.strings[insn].replace(/^\*/, "") + (line ? ` :${line}` : "");
  const table = add(scroller(main), "table", { class: "kernel" }), head = add(table, "tr");
  const inner = nest.levels.at(-1), byTime = group(nest.operations, ([time]) => time);
  const shade = s => nest.levels.length > 1 && inner.first_stage <= s && s <= inner.last_stage ? { class: "inner" } : {};
  add(head, "th", {}, "cycle");
  for (let s = 0; s < stagesOf(nest); ++s) add(head, "th", shade(s), `stage ${s}`);
  for (let c = 0; c < nest.ii; ++c) {
    const row = add(table, "tr");
    add(row, "th", {}, c);
    for (let s = 0; s < stagesOf(nest); ++s)
      add(row, "td", shade(s), (byTime.get(s * nest.ii + c) ?? []).map(label).join("\n"));
  }
}

// A drawing of HEIGHT over CYCLES, ruled at multiples of INTERVAL.
function timeline(cycles, interval, height, name) {
  const unit = Math.min(40, PLOT_WIDTH / cycles), x = t => MARGIN + t * unit;
  const svg = add(scroller(main), "svg", { width: x(cycles) + 3 * MARGIN, height: height + 18, class: name });
  const step = interval * Math.ceil(MARGIN / (interval * unit));
  for (let t = 0; t <= cycles; t += step) {
    add(svg, "line", { class: "rule", x1: x(t), x2: x(t), y1: 0, y2: height + 3 });
    add(svg, "text", { x: x(t), y: height + 14, "text-anchor": "middle" }, t);
  }
  return [svg, x];
}

function showLifetimes(nest) {
  add(main, "h4", {}, "Lifetimes");
  caption(main, "Each value, from its first definition to its last use, in the cycles of one iteration: "
    + "integers in blue, floating point in orange.");
  const spans = nest.values.filter(v => v.defs.length).map(v => [v.class, Math.min(...v.defs),
    greatest([...v.defs, ...v.uses.map(([time, omega]) => time + omega * nest.ii)])]).sort((a, b) => a[1] - b[1]);
  const end = greatest([stagesOf(nest) * nest.ii, ...spans.map(span => span[2])]);
  const [svg, x] = timeline(end, nest.ii, 7 * spans.length + 4, "lifetimes");
  spans.forEach(([kind, from, to], i) => add(svg, "rect",
    { class: kind, x: x(from), y: 7 * i + 2, width: Math.max(1, x(to) - x(from)), height: 5 }));
}

function showLiveCount(nest, kind) {
  const live = nest.live[kind], peak = nest.max_live[kind], limit = nest.registers[kind];
  add(main, "h4", {}, `Live ${CLASS_NAMES[kind]} values: MaxLive ${peak}, which ${peak > limit ? "does not fit" : "fits"}`);
  caption(main, (live.length ? "In each cycle of one period of the steady state" : "The period is too long to draw")
    + (nest.levels.length > 1 ? ", with inner loops cut to three iterations" : "")
    + `.  Invariants take ${nest.invariants[kind]} more.`);
  if (!live.length) return;
  const height = 110, y = count => height - count * (height - 10) / Math.max(peak, limit);
  const [svg, x] = timeline(live.length, nest.levels.length > 1 ? nest.ii : 1, height, "count");
  add(svg, "path", { class: `live ${kind}`,
    d: `M${x(0)},${height} ${live.map((count, t) => `V${y(count)} H${x(t + 1)}`).join(" ")} V${height} Z` });
  add(svg, "line", { class: "limit", x1: x(0), x2: x(live.length), y1: y(limit), y2: y(limit) });
  add(svg, "text", { x: x(live.length) + 6, y: y(limit) + 4 }, `registers: ${limit}`);
  add(svg, "text", { x: MARGIN - 6, y: y(peak) + 4, "text-anchor": "end" }, peak);
}

function showNest(nest) {
  add(main, "h3", {}, `Loop at ${fullPlace(nest.at).split("/").pop()}, level ${nest.level}`
    + (nest.selected ? " (selected)" : ""));
  if (!nest.max_live) {
    add(main, "p", {}, `No schedule: ${nest.reason}.`);
    advise(main, nest.advice);
    return;
  }
  add(main, "p", {}, `An iteration could start every ${nest.ii} cycles (II).  Resources need ${nest.res_mii}, `
    + `and recurrences ${nest.rec_mii}.`);
  showKernel(nest);
  showLifetimes(nest);
  for (const kind in CLASS_NAMES) if (nest.max_live[kind]) showLiveCount(nest, kind);
}

function showSizes({ bundles: b, alias }) {
  if (b.slots || "unknown" in alias) add(main, "h3", {}, "Encodings and aliases");
  if (b.slots)
    add(main, "p", {}, `${b.operations} operations in ${b.bundles} bundles of ${b.slots} slots: `
      + `${b.uncompressed_bits} bits uncompressed, ${b.mask_bits} with masks, ${b.template_bits} with templates.`);
  if ("unknown" in alias)
    add(main, "p", {}, "Pairs of hot accesses: "
      + Object.entries(alias).map(([answer, count]) => `${count} ${answer.replace("_", " ")}`).join(", ") + ".");
}

function showFunction(f, gain) {
  add(main, "h2", {}, f.name);
  caption(main, `${fullPlace(f.at)} · gains about ${gain.toFixed(1)} cycles `
    + ("calls" in f ? `in ${f.calls} calls` : "a call"));
  const parts = [() => showSource(f), () => f.blocks && showGraph(f.blocks),
                 ...f.loops.map(nest => () => showNest(nest)), () => showSizes(f)];
  for (const part of parts)
    try {
      part();
    } catch (fault) {
      add(main, "p", { class: "damaged" }, `This part of the report is damaged: ${fault.message}`);
    }
}

// Navigation.  The address ends in the number of the function that is shown.

const byGain = data.functions.map((f, i) => i).sort((a, b) => data.gains[b] - data.gains[a]);

function list() {
  const wanted = document.getElementById("filter").value.toLowerCase();
  const parent = document.getElementById("functions");
  const found = byGain.filter(
    i => `${data.functions[i].name} ${fullPlace(data.functions[i].at)}`.toLowerCase().includes(wanted));
  parent.replaceChildren();
  for (const i of found.slice(0, MAX_LISTED)) {
    const { name, at } = data.functions[i];
    const link = add(parent, "a", { href: `#${i}`, title: `${name}\n${fullPlace(at)}` });
    if (location.hash === `#${i}`) link.setAttribute("aria-current", "page");
    add(link, "span", { class: "name" }, name);
    add(link, "span", { class: "faint" }, data.gains[i].toFixed(1));
  }
  if (found.length > MAX_LISTED) caption(parent, `${found.length - MAX_LISTED} more: type a name above.`);
}

function show() {
  const i = parseInt(location.hash.slice(1), 10);
  main.replaceChildren();
  if (i in data.functions) showFunction(data.functions[i], data.gains[i]);
  else showSummary();
  list();
  scrollTo(0, 0);
}

document.getElementById("filter").addEventListener("input", list);
addEventListener("hashchange", show);
show();
