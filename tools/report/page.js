// Draws the data that page.cc wrote.  Only one function is drawn at a time, so
// that a large build opens at once.
// SPDX-License-Identifier: GPL-3.0-or-later
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const main = document.querySelector("main");
const MAX_LISTED = 300, LINE_HEIGHT = 13, MARGIN = 110, PLOT_WIDTH = 760;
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

// The address of the function F, and of the line AT in it.  It outlasts a rebuild.
function linkTo(f, at) {
  const query = new URLSearchParams({ file: data.strings[f.at[0]], function: f.symbol });
  if (at) query.set("at", fullPlace(at));
  return `#${query}`;
}

function heading(text) {
  document.title = `${text} · tailor report`;
  add(main, "h2", {}, text);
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

function showRow(table, row) {
  const line = add(table, "tr");
  for (const cell of row.cells.slice(0, -1)) add(line, "td", { class: "figure" }, cell);
  const subject = add(line, "td");
  if (row.function < 0) subject.textContent = row.cells.at(-1);
  else add(subject, "a", { href: linkTo(data.functions[row.function], row.at) }, row.cells.at(-1));
  advise(subject, row.advice);
}

function showTable({ headings, rows, ranked, plot }) {
  const table = add(plot ? scroller(main) : main, "table", { class: "summary" }), head = add(table, "tr");
  for (const text of headings.slice(0, -1)) add(head, "th", { class: "figure" }, text);
  const title = add(head, "th"), shown = ranked ? Math.min(data.top, rows.length) : rows.length;
  const extend = count => {
    for (const row of rows.slice(table.rows.length - 1, count)) showRow(table, row);
    title.textContent = headings.at(-1) + (count < ranked ? ` (${count} of ${ranked})` : "");
  };
  extend(shown);
  if (shown < rows.length)
    add(main, "button", { class: "more" }, `Show ${rows.length - shown} more`).onclick = ({ target }) => {
      extend(rows.length);
      target.remove();
      table.rows[shown + 1].querySelector("a")?.focus();
    };
  if (plot?.int.length > 1) showPlot(plot);
}

function showSummary(complaint) {
  heading("Summary");
  if (complaint) add(main, "p", { class: "damaged" }, complaint);
  add(main, "p", { class: "headline" }, data.headline);
  for (const line of data.damaged) add(main, "p", { class: "damaged" }, `Skipped ${line}`);
  data.tables.forEach(showTable);
}

// The source, with each remark below its line.

function showRemark(parent, [, applied, text, cycles, count, advice]) {
  const box = add(parent, "div", { class: applied ? "applied" : "missed" },
    (applied ? "" : "missed · ") + data.strings[text] + (count > 1 ? ` ×${count}` : "")
    + (cycles >= 0.05 ? ` (${cycles.toFixed(1)} cycles a call)` : ""));
  box.dataset.cycles = cycles;
  advise(box, data.strings[advice]);
}

// Which remarks are shown.  The choice holds from one function to the next.
const wanted = { applied: true, missed: true, least: 0 };

function filterRemarks() {
  for (const box of main.querySelectorAll(".applied, .missed"))
    box.hidden = !wanted[box.className] || (wanted.least > 0 && +box.dataset.cycles < wanted.least);
}

function showControls() {
  const controls = add(main, "div", { class: "controls" });
  const control = (key, text, attributes, property) => {
    const input = add(add(controls, "label", {}, `${text} `), "input", { name: key, ...attributes });
    input[property] = wanted[key];
    input.oninput = () => {
      wanted[key] = input[property];
      filterRemarks();
    };
  };
  control("applied", "Changes", { type: "checkbox" }, "checked");
  control("missed", "Missed chances", { type: "checkbox" }, "checked");
  control("least", "Least cycles a call", { type: "number", min: 0, step: "any" }, "valueAsNumber");
}

// Show the lines of FILE around REMARKS and measured COSTS, and from the line START if there is one.
function showLines(title, file, remarks, costs, start) {
  add(main, "h3", {}, title);
  const lines = data.sources[file] ?? {}, byLine = group(remarks, ([[, line]]) => line);
  const costOf = new Map(costs.map(cost => [cost[0][1], cost]));
  if (!data.sources[file]) caption(main, "The file could not be read when this page was made.");
  else if (data.stale.includes(data.strings[file]))
    add(main, "p", { class: "damaged" }, "This file has changed since it was compiled, so its lines may have moved.");
  const shown = new Set();
  for (const line of [...(start ? [start] : []), ...byLine.keys(), ...costOf.keys()])
    for (let n = Math.max(line - data.context, start - 1); n <= line + data.context; ++n)
      if (n in lines || byLine.has(n) || costOf.has(n)) shown.add(n);
  [...shown].sort((a, b) => a - b).forEach((n, i) => {
    if (i > 0 && !shown.has(n - 1)) add(add(main, "div", { class: "line" }), "span", { class: "faint" }, "⋮");
    const row = add(main, "div", { class: "line", "data-at": fullPlace([file, n]) });
    add(row, "span", { class: "faint" }, n);
    add(row, "pre", {}, lines[n] ?? "");
    const [, cycles, causes] = costOf.get(n) ?? [];
    if (cycles) add(row, "div", { class: "cost" }, `${cycles} cycles: ${data.strings[causes]}`);
    for (const remark of byLine.get(n) ?? []) showRemark(main, remark);
  });
}

// The function's own lines come first: what lies above them was inlined.
function showSource(f) {
  const [ownFile, ownLine] = f.at, isOwn = ([[file, line]]) => file === ownFile && line >= ownLine;
  showControls();
  showLines("Source", ownFile, f.remarks.filter(isOwn), f.lines.filter(isOwn), ownLine);
  const [remarks, costs] = [f.remarks, f.lines].map(items => group(items.filter(i => !isOwn(i)), ([[file]]) => file));
  for (const file of new Set([...remarks.keys(), ...costs.keys()]))
    showLines(`Inlined from ${data.strings[file]}`, file, remarks.get(file) ?? [], costs.get(file) ?? [], 0);
  filterRemarks();
}

// Where the saves went, as save-graph.cc laid that out.

function drawText(svg, { at: [x, y], text }) {
  text.forEach((line, i) => add(svg, "text", { x, y: y + 4 + LINE_HEIGHT * (i - (text.length - 1) / 2) }, line));
}

function showSaves({ fault, width, height, nodes, edges }) {
  if (fault) throw new Error(fault);
  add(main, "h3", {}, "Where the saves went");
  caption(main, "A box holds neighbouring basic blocks that need the same saves, and is shaded if they have a stack "
    + "frame.  An arrow says what is done on the way from one box to another, unless a call there never returns.");
  const svg = add(scroller(main), "svg", { class: "saves", width: width + 4, height: height + 4,
    viewBox: `-2 -2 ${width + 4} ${height + 4}`, role: "img", "aria-label": "Saves and restores" });
  add(add(svg, "marker", { id: "arrow", markerWidth: 8, markerHeight: 8, refX: 8, refY: 4, orient: "auto" }),
      "path", { d: "M0,0 L8,4 L0,8 Z" });
  for (const edge of edges) {
    const [first, ...rest] = edge.curve;
    add(svg, "path", { class: "edge", "marker-end": "url(#arrow)", d: `M${first} C${rest.join(" ")} L${edge.tip}` });
    drawText(svg, edge);
  }
  for (const node of nodes) {
    const [x, y] = node.at, [w, h] = node.size;
    add(svg, "rect", { class: node.frame ? "frame" : "", x: x - w / 2, y: y - h / 2, width: w, height: h, rx: 4 });
    drawText(svg, node);
  }
}

function showBlocks(blocks) {
  const details = add(main, "details");
  add(details, "summary", {}, "Each basic block");
  caption(details, "Runs are estimated for one call.  MustKill holds the registers that every path from a block "
    + "overwrites.");
  const table = add(scroller(details), "table", { class: "blocks" }), head = add(table, "tr");
  for (const text of ["block", "line", "runs", "goes to", "MustKill", "saved"]) add(head, "th", {}, text);
  for (const b of blocks) {
    const row = add(table, "tr", b.frame ? { class: "frame" } : {});
    for (const cell of [b.block, b.line, b.frequency.toFixed(2), b.successors.join(" "), b.must_kill.join(" "),
                        b.saved.join(" ")])
      add(row, "td", {}, cell);
  }
}

// A nest: its kernel, its lifetimes, and its live count.

const stagesOf = nest => nest.levels[0].last_stage + 1;
const insnName = ([, insn, line]) => data.strings[insn].replace(/^\*/, "") + (line ? ` :${line}` : "");

function showKernel(nest) {
  add(main, "h4", {}, "Kernel");
  caption(main, "Each instruction has the name of GCC's pattern for it, and its line in the source."
    + (nest.levels.length > 1 ? "  The shaded stages are those of the innermost loop." : ""));
  const table = add(scroller(main), "table", { class: "kernel" }), head = add(table, "tr");
  const inner = nest.levels.at(-1), byTime = group(nest.operations, ([time]) => time);
  const shade = s => nest.levels.length > 1 && inner.first_stage <= s && s <= inner.last_stage ? { class: "inner" } : {};
  add(head, "th", {}, "cycle");
  for (let s = 0; s < stagesOf(nest); ++s) add(head, "th", shade(s), `stage ${s}`);
  for (let c = 0; c < nest.ii; ++c) {
    const row = add(table, "tr");
    add(row, "th", {}, c);
    for (let s = 0; s < stagesOf(nest); ++s)
      add(row, "td", shade(s), (byTime.get(s * nest.ii + c) ?? []).map(insnName).join("\n"));
  }
}

// A drawing of HEIGHT over CYCLES, ruled at multiples of INTERVAL.
function timeline(cycles, interval, height, name) {
  const unit = Math.min(40, PLOT_WIDTH / cycles), x = t => MARGIN + t * unit;
  const svg = add(scroller(main), "svg", { width: x(cycles) + MARGIN, height: height + 34, class: name });
  const step = interval * Math.ceil(40 / (interval * unit));
  add(svg, "text", { x: x(cycles / 2), y: height + 30, "text-anchor": "middle" }, "cycles");
  for (let t = 0; t <= cycles; t += step) {
    add(svg, "line", { class: "rule", x1: x(t), x2: x(t), y1: 0, y2: height + 3 });
    add(svg, "text", { x: x(t), y: height + 14, "text-anchor": "middle" }, t);
  }
  return [svg, x];
}

function showLifetimes(nest) {
  add(main, "h4", {}, "Lifetimes");
  caption(main, "Each value, from its first definition to its last use, in the cycles of one iteration: "
    + "integers in blue, floating point in orange.  A value has the name of the instruction that makes it.");
  const spans = nest.values.filter(v => v.defs.length).map(v => [v.class, Math.min(...v.defs),
    greatest([...v.defs, ...v.uses.map(([time, omega]) => time + omega * nest.ii)])]).sort((a, b) => a[1] - b[1]);
  const end = greatest([stagesOf(nest) * nest.ii, ...spans.map(span => span[2])]);
  const [svg, x] = timeline(end, nest.ii, LINE_HEIGHT * spans.length + 4, "lifetimes");
  const byTime = group(nest.operations, ([time]) => time);
  spans.forEach(([kind, from, to], i) => {
    add(svg, "rect", { class: kind, x: x(from), y: LINE_HEIGHT * i + 4, width: Math.max(1, x(to) - x(from)), height: 6 });
    add(svg, "text", { x: x(from) - 4, y: LINE_HEIGHT * i + 11, "text-anchor": "end" },
        (byTime.get(from) ?? []).map(insnName).join(" or "));
  });
}

function showLiveCount(nest, kind) {
  const live = nest.live[kind], peak = nest.max_live[kind], limit = nest.registers[kind];
  const all = peak + nest.invariants[kind];
  add(main, "h4", {}, `Live ${CLASS_NAMES[kind]} values: MaxLive ${peak}, or ${all} with the loop's invariants, `
    + `which ${all > limit ? "does not fit" : "fits"}`);
  caption(main, (live.length ? "In each cycle of one period of the steady state" : "The period is too long to draw")
    + (nest.levels.length > 1 ? ", with inner loops cut to three iterations" : "")
    + ".");
  if (!live.length) return;
  const height = 110, y = count => height - count * (height - 10) / Math.max(peak, limit);
  const [svg, x] = timeline(live.length, nest.levels.length > 1 ? nest.ii : 1, height, "count");
  add(svg, "path", { class: `live ${kind}`,
    d: `M${x(0)},${height} ${live.map((count, t) => `V${y(count)} H${x(t + 1)}`).join(" ")} V${height} Z` });
  add(svg, "line", { class: "limit", x1: x(0), x2: x(live.length), y1: y(limit), y2: y(limit) });
  add(svg, "text", { x: x(live.length) + 6, y: y(limit) + 4 }, `registers: ${limit}`);
  add(svg, "text", { x: MARGIN - 6, y: y(peak) + 4, "text-anchor": "end" }, `${peak} live`);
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
  caption(main, "This schedule is a study, and was not emitted.  If the loop was pipelined or unrolled, the remark "
    + "at its line gives the II and MaxLive of the code that was.");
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

// The functions into which each name was inlined.
const hosts = group(data.functions.flatMap(f => f.inlined.map(name => [name, f])), ([name]) => name);

function showHosts(name) {
  if (!hosts.has(name)) return;
  const line = add(main, "p", { class: "hosts" }, "It was inlined into ");
  hosts.get(name).forEach(([, f], i, all) => {
    add(line, "a", { href: linkTo(f) }, f.name);
    line.append(i + 1 < all.length ? ", " : ".");
  });
}

function showFunction(f, gain) {
  heading(f.name);
  const share = (100 * f.measured / data.measured).toFixed(1);
  caption(main, `${fullPlace(f.at)} · ` + ("measured" in data ? `took ${f.measured} cycles, ${share}% of the run`
    : `gains about ${gain.toFixed(1)} cycles ` + ("calls" in f ? `in ${f.calls} calls` : "a call")));
  showHosts(f.name);
  const parts = [() => showSource(f), () => f.blocks && (showSaves(f.saves), showBlocks(f.blocks)),
                 ...f.loops.map(nest => () => showNest(nest)), () => showSizes(f)];
  for (const part of parts)
    try {
      part();
    } catch (fault) {
      add(main, "p", { class: "damaged" }, `This part of the report is damaged: ${fault.message}`);
    }
}

// Navigation.

// What the list can show: the functions, the dearest first, and then those that are left only inlined.
const compiled = new Set(data.functions.map(f => f.name));
const entries = [
  ...data.functions.map((f, i) => ({
    name: f.name, place: fullPlace(f.at), link: linkTo(f), cycles: "measured" in data ? f.measured : data.gains[i],
  })).sort((a, b) => b.cycles - a.cycles),
  ...[...hosts.keys()].filter(name => !compiled.has(name)).map(
    name => ({ name, place: "", link: `#${new URLSearchParams({ inlined: name })}` }))];
const filter = document.getElementById("filter"), listing = document.getElementById("functions");

function markCurrent() {
  const here = location.hash.replace(/&at=.*/, "");
  for (const link of listing.querySelectorAll("a")) link.ariaCurrent = link.hash === here ? "page" : null;
}

const matches = () => entries.filter(e => `${e.name} ${e.place}`.toLowerCase().includes(filter.value.toLowerCase()));

function list() {
  const found = matches();
  listing.replaceChildren();
  for (const { name, place, link, cycles } of found.slice(0, MAX_LISTED)) {
    const item = add(listing, "a", { href: link, title: `${name}\n${place}` });
    add(item, "span", { class: "name" }, name);
    add(item, "span", { class: "faint" }, cycles?.toFixed("measured" in data ? 0 : 1) ?? "inlined");
  }
  if (!found.length) caption(listing, "No function or file matches.");
  if (found.length > MAX_LISTED) caption(listing, `${found.length - MAX_LISTED} more: type a name above.`);
  markCurrent();
}

// Enter opens the only match, or the only one with that very name.
function openMatch({ key }) {
  const found = key === "Enter" ? matches() : [], exact = found.filter(e => e.name === filter.value);
  const [only, other] = exact.length ? exact : found;
  if (only && !other) location.hash = only.link;
}

function show() {
  const query = new URLSearchParams(location.hash.slice(1)), name = query.get("function") ?? query.get("inlined");
  const i = data.functions.findIndex(f => f.symbol === name && data.strings[f.at[0]] === query.get("file"));
  main.replaceChildren();
  if (i >= 0) showFunction(data.functions[i], data.gains[i]);
  else if (hosts.has(name)) {
    heading(name);
    showHosts(name);
  } else showSummary(name && `This build has no function ${name}.`);
  markCurrent();
  scrollTo(0, 0);
  const subject = [...main.querySelectorAll("[data-at]")].find(line => line.dataset.at === query.get("at"));
  subject?.classList.add("subject");
  subject?.scrollIntoView({ block: "center" });
}

filter.addEventListener("input", list);
filter.addEventListener("keydown", openMatch);
document.getElementById("skip").addEventListener("click", () => main.focus());
addEventListener("hashchange", show);
list();
show();
