/* Collapses a control-flow graph to its saves, and has Graphviz lay that out.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "save-graph.h"
#include "tailor/core/wording.h"

#include <boost/pending/disjoint_sets.hpp>
#include <graphviz/gvc.h>

namespace tailor::report
{

namespace
{

using names = std::vector<std::string>;

/* What has been done to the stack on reaching a block.  */
struct state
{
  bool frame = false;
  names saved;

  bool
  operator== (const state &other) const
  {
    return frame == other.frame && saved == other.saved;
  }
};

struct node
{
  state has;
  /* The lines of its label.  */
  names text;
};

struct graph
{
  std::vector<node> nodes;
  std::set<std::pair<size_t, size_t>> edges;
};

/* Add to TEXT lines that apply VERB to what A has saved and B has not.  */
void
list_difference (names &text, const char *verb, const state &a, const state &b)
{
  constexpr int in_a_line = 5;
  int count = 0;
  for (const std::string &name : a.saved)
    if (std::find (b.saved.begin (), b.saved.end (), name) == b.saved.end ())
      {
        if (count++ % in_a_line == 0)
          text.emplace_back (verb);
        text.back () += " " + name;
      }
}

names
edge_text (const state &from, const state &to)
{
  names text;
  if (to.frame && !from.frame)
    text.emplace_back ("open the frame");
  list_difference (text, "restore", from, to);
  list_difference (text, "save", to, from);
  if (from.frame && !to.frame)
    text.emplace_back ("close the frame");
  return text;
}

/* The label of a node that stands for blocks at LINES.  */
names
region_text (const std::multiset<int> &lines)
{
  names text = { counted (lines.size (), "block") };
  if (auto first = lines.upper_bound (0); first != lines.end ())
    text.push_back (*first == *lines.rbegin ()
                        ? "line " + std::to_string (*first)
                        : "lines " + std::to_string (*first) + " to "
                              + std::to_string (*lines.rbegin ()));
  return text;
}

graph
collapse (const json &blocks)
{
  std::map<int, size_t> index;
  std::vector<state> states;
  for (const json &block : blocks)
    {
      index[block.at ("block")] = states.size ();
      states.push_back ({ block.at ("frame"), block.at ("saved") });
    }
  std::vector<std::pair<size_t, size_t>> edges;
  boost::disjoint_sets_with_storage<> regions (states.size ());
  for (size_t from = 0; from < states.size (); ++from)
    for (int successor :
         blocks[from].at ("successors").get<std::vector<int>> ())
      if (size_t to = index.at (successor); states[from] == states[to])
        regions.union_set (from, to);
      else
        edges.emplace_back (from, to);

  constexpr size_t entry = 0, exit = 1;
  graph result = { { { {}, { "entry" } }, { {}, { "exit" } } }, {} };
  std::map<size_t, size_t> node_of;
  std::map<size_t, std::multiset<int>> lines;
  for (size_t i = 0; i < states.size (); ++i)
    {
      auto [found, is_new]
          = node_of.try_emplace (regions.find_set (i), result.nodes.size ());
      if (is_new)
        result.nodes.push_back ({ states[i], {} });
      lines[found->second].insert (blocks[i].at ("line").get<int> ());
      if (i == 0)
        result.edges.emplace (entry, found->second);
      if (blocks[i]["successors"].empty ())
        result.edges.emplace (found->second, exit);
    }
  for (const auto &[number, its_lines] : lines)
    result.nodes[number].text = region_text (its_lines);
  for (auto [from, to] : edges)
    result.edges.emplace (node_of[regions.find_set (from)],
                          node_of[regions.find_set (to)]);
  return result;
}

/* The size of a character in the page's drawings.  */
constexpr size_t character_width = 7, line_height = 13, padding = 10;

void
set (void *object, std::string name, std::string value)
{
  std::string none;
  agsafeset (object, name.data (), value.data (), none.data ());
}

/* Give OBJECT a label with room for TEXT.  Graphviz is not told the text, as
   it would measure that in a font of its own.  */
void
make_room (void *object, const names &text)
{
  size_t longest = 0;
  for (const std::string &line : text)
    longest = std::max (longest, line.size ());
  std::string room
      = "<TABLE BORDER='0' CELLPADDING='0' FIXEDSIZE='TRUE' WIDTH='"
        + std::to_string (longest * character_width + padding) + "' HEIGHT='"
        + std::to_string (text.size () * line_height + padding)
        + "'><TR><TD></TD></TR></TABLE>";
  std::string name = "label", none;
  char *label = agstrdup_html (agroot (object), room.data ());
  agsafeset (object, name.data (), label, none.data ());
  agstrfree (agroot (object), label);
}

} // namespace

json
draw_saves (const json &blocks)
{
  const graph saves = collapse (blocks);
  static GVC_t *const context = gvContext ();
  std::unique_ptr<Agraph_t, int (*) (Agraph_t *)> g (
      agopen (nullptr, Agdirected, nullptr), agclose);
  set (g.get (), "ranksep", "0.3");
  std::vector<Agnode_t *> nodes;
  for (const node &n : saves.nodes)
    {
      nodes.push_back (agnode (g.get (), nullptr, 1));
      set (nodes.back (), "shape", "plain");
      make_room (nodes.back (), n.text);
    }
  std::vector<std::pair<Agedge_t *, names>> edges;
  for (auto [from, to] : saves.edges)
    {
      auto &[edge, text] = edges.emplace_back (
          agedge (g.get (), nodes[from], nodes[to], nullptr, 1),
          edge_text (saves.nodes[from].has, saves.nodes[to].has));
      make_room (edge, text);
    }
  if (gvLayout (context, g.get (), "dot") != 0)
    throw std::runtime_error ("Graphviz cannot lay the graph out");

  const pointf corner = GD_bb (g.get ()).UR;
  auto point = [&] (pointf p) {
    return json{ std::lround (p.x), std::lround (corner.y - p.y) };
  };
  json result = { { "width", std::ceil (corner.x) },
                  { "height", std::ceil (corner.y) } };
  for (size_t i = 0; i < nodes.size (); ++i)
    result["nodes"].push_back (
        { { "at", point (ND_coord (nodes[i])) },
          { "size",
            { ND_lw (nodes[i]) + ND_rw (nodes[i]), ND_ht (nodes[i]) } },
          { "frame", saves.nodes[i].has.frame },
          { "text", saves.nodes[i].text } });
  for (const auto &[edge, text] : edges)
    {
      const bezier &curve = ED_spl (edge)->list[0];
      json path = json::array ();
      for (size_t i = 0; i < size_t (curve.size); ++i)
        path.push_back (point (curve.list[i]));
      result["edges"].push_back ({ { "curve", path },
                                   { "tip", point (curve.ep) },
                                   { "at", point (ED_label (edge)->pos) },
                                   { "text", text } });
    }
  gvFreeLayout (context, g.get ());
  return result;
}

} // namespace tailor::report
