/* Building the scheduling problem of a loop nest.

   The nest is read as straight code: what precedes each inner loop, the
   innermost body, and what follows each.  Every loop is taken to run at least
   once, so a path that skips one is left out.  Both arms of any other branch
   are kept, as if they were predicated.  Registers are taken to be renamed, so
   only definitions that reach a common use keep their order.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "nest-graph.h"
#include "tailor/analysis/loops/trip-count.h"
#include "tailor/rtl/cfg.h"
#include "tailor/cost/prices.h"

namespace tailor
{

namespace
{

constexpr size_t max_depth = 6;
constexpr size_t max_operations = 256;

/* The operations that write and read one register, in order.  */
struct register_refs
{
  std::vector<int> defs, uses;
};

/* One use of a register, and the definitions that it may read.  */
struct reaching
{
  int use;
  std::vector<dependence> sources;
};

class nest_builder
{
public:
  nest_builder (const loop_scope &loops, evolution &values, nest_graph &nest)
      : m_loops (loops), m_values (values), m_nest (nest), m_graph (nest.graph)
  {
  }

  bool find_loops (class loop *outermost, class loop *innermost);
  bool find_operations ();
  void add_registers ();
  void add_memory ();
  void check_siblings ();
  void hoist_counters ();
  void reject_backward_edges ();

private:
  bool refuse (const std::string &reason);
  std::set<basic_block> reachable (int level, bool forward) const;
  bool steps_by_way_of_inner_loop (int op);
  void note_references (const std::vector<basic_block> &order);
  bool is_plain_work (const effects &does);
  std::vector<memory_dependence>
  dependences_of (const std::vector<loop_access> &accesses);
  bool inside (int op, int level) const;
  reaching reach (int use, const std::vector<int> &defs);
  void add_web (unsigned regno, const std::vector<int> &defs,
                const std::vector<reaching> &uses);

  const loop_scope &m_loops;
  evolution &m_values;
  nest_graph &m_nest;
  dependence_graph &m_graph;
  std::map<basic_block, int> m_segments;
  std::map<unsigned, register_refs> m_registers;
};

bool
nest_builder::refuse (const std::string &reason)
{
  if (m_nest.refusal.empty ())
    m_nest.refusal = reason;
  return false;
}

bool
nest_builder::find_loops (class loop *outermost, class loop *innermost)
{
  for (class loop *loop = innermost; encloses (outermost, loop);
       loop = loop_outer (loop))
    m_nest.loops.insert (m_nest.loops.begin (), loop);
  for (class loop *loop : m_nest.loops)
    m_nest.extents.push_back (extent_of (m_loops, loop, m_values));
  m_graph.depth = m_nest.loops.size ();
  if (m_nest.loops.size () > max_depth)
    return refuse ("it is more than six loops deep");

  for (basic_block bb : m_loops.blocks (outermost))
    {
      class loop *loop = bb->loop_father;
      if (loop == outermost || bb != loop->header
          || only_skips (m_loops, loop))
        continue;
      std::vector<edge> exits = m_loops.exits (loop);
      if (exits.size () != 1)
        return refuse ("an inner loop has no single exit");
      auto count = count_exit (m_values, exits[0]);
      if (!count)
        return refuse ("an inner loop is not counted");
      if (m_values.varies_in (count->distance, outermost))
        return refuse ("an inner loop's trip count varies");
    }
  return true;
}

/* The blocks of the loop at LEVEL itself that one iteration can run after the
   next level if FORWARD, or else before it.  */
std::set<basic_block>
nest_builder::reachable (int level, bool forward) const
{
  class loop *loop = m_nest.loops[level], *inner = m_nest.loops[level + 1];
  std::vector<basic_block> blocks = m_loops.blocks (loop);
  if (!forward)
    boost::reverse (blocks);
  std::set<basic_block> passed, found;
  for (basic_block bb : blocks)
    for (edge e : forward ? bb->preds : bb->succs)
      if (basic_block other = forward ? e->src : e->dest;
          e->dest != loop->header
          && (passed.count (other) || flow_bb_inside_loop_p (inner, other)))
        {
          passed.insert (bb);
          if (bb->loop_father == loop)
            found.insert (bb);
        }
  return found;
}

bool
nest_builder::is_plain_work (const effects &does)
{
  if (does.is_call)
    return refuse ("it holds a call");
  if (does.is_barrier || (does.is_volatile && !does.accesses.empty ()))
    return refuse ("it holds an asm, a volatile access or a barrier");
  return true;
}

bool
nest_builder::find_operations ()
{
  int depth = m_graph.depth;
  for (int level = 0; level < depth - 1; level++)
    {
      for (basic_block bb : reachable (level, false))
        m_segments[bb] = level;
      for (basic_block bb : reachable (level, true))
        m_segments[bb] = 2 * depth - 2 - level;
    }
  for (basic_block bb : m_loops.blocks (m_nest.loops.back ()))
    m_segments[bb] = depth - 1;

  std::vector<basic_block> order;
  for (int segment = 0; segment < 2 * depth - 1; segment++)
    for (basic_block bb : m_loops.blocks (m_nest.loops[0]))
      if (m_segments.count (bb) && m_segments[bb] == segment)
        order.push_back (bb);

  for (basic_block bb : order)
    for (rtx_insn *insn : nondebug_insns_of (bb))
      {
        if (!is_plain_work (effects (insn)))
          return false;
        if (instruction_count (insn) == 0)
          continue;
        m_nest.insns.push_back (insn);
        m_graph.operations.push_back ({ m_segments[bb], {} });
      }
  if (m_nest.insns.size () > max_operations)
    return refuse ("it has too many instructions");
  describe_operations (m_graph, m_nest.insns);
  note_references (order);
  return true;
}

/* Whether OP only steps a variable of the outermost loop, but takes it from
   where an inner loop has ended.  It could as well add to its own last result.
 */
bool
nest_builder::steps_by_way_of_inner_loop (int op)
{
  rtx_insn *insn = m_nest.insns[op];
  rtx dest = single_dest (insn);
  if (!dest || inside (op, 1) || m_graph.operations[op].segment == 0)
    return false;
  auto value = m_values.result (insn, REGNO (dest));
  bool reads_inner = false;
  effects (insn).uses.for_each ([&] (unsigned regno) {
    reads_inner |= any_of (m_registers[regno].defs,
                           [&] (int def) { return inside (def, 1); });
  });
  return reads_inner && value && m_values.counts_in (*value, m_nest.loops[0]);
}

/* Fill in m_registers.  A definition that a branch can skip also reads the
   register, if the old value is needed where the branch lands.  */
void
nest_builder::note_references (const std::vector<basic_block> &order)
{
  int op = 0;
  std::set<basic_block> landings;
  std::set<basic_block> done;
  for (basic_block bb : order)
    {
      done.insert (bb);
      landings.erase (bb);
      for (; op < m_graph.size () && BLOCK_FOR_INSN (m_nest.insns[op]) == bb;
           op++)
        {
          effects does (m_nest.insns[op]);
          if (steps_by_way_of_inner_loop (op))
            does.uses = does.defs;
          does.defs.for_each ([&] (unsigned regno) {
            m_registers[regno].defs.push_back (op);
            for (basic_block landing : landings)
              if (bitmap_bit_p (DF_LR_IN (landing), regno))
                does.uses.add (regno);
          });
          does.uses.for_each ([&] (unsigned regno) {
            m_registers[regno].uses.push_back (op);
          });
        }
      for (edge e : bb->succs)
        if (m_segments.count (e->dest) && !done.count (e->dest)
            && m_segments[e->dest] == m_segments[bb])
          landings.insert (e->dest);
    }
}

/* Whether OP is within the loop at LEVEL.  */
bool
nest_builder::inside (int op, int level) const
{
  return segment_level (m_graph.operations[op].segment, m_graph.depth)
         >= level;
}

/* Which of DEFS reach USE: the one before it, and the last one of each loop
   that comes round to it with no definition in between.  */
reaching
nest_builder::reach (int use, const std::vector<int> &defs)
{
  reaching found{ use, {} };
  auto add = [&] (int def, int distance, int level) {
    int cycles = latency (m_nest.insns[def], m_nest.insns[use]);
    found.sources.push_back ({ def, use, cycles, distance, level, true });
  };
  auto later = boost::lower_bound (defs, use);
  bool preceded = later != defs.begin ();
  add (preceded ? later[-1] : defs.back (), preceded ? 0 : 1, 0);

  for (int level = 1; inside (use, level); level++)
    {
      auto last = std::find_if (defs.rbegin (), defs.rend (),
                                [&] (int def) { return inside (def, level); });
      if (last == defs.rend () || (preceded && inside (later[-1], level)))
        continue;
      add (*last, 0, level);
      if (!preceded)
        refuse ("a register carries a value through all its iterations: a "
                "negative distance");
    }
  return found;
}

/* Record the variable made of DEFS and USES.  */
void
nest_builder::add_web (unsigned regno, const std::vector<int> &defs,
                       const std::vector<reaching> &uses)
{
  std::vector<dependence> &edges = m_graph.dependences;
  kernel_variable ops{ defs, {} };
  for (size_t i = 1; i < defs.size (); i++)
    edges.push_back ({ defs[i - 1], defs[i], 1 });
  for (const reaching &read : uses)
    {
      if (!std::binary_search (defs.begin (), defs.end (),
                               read.sources[0].from))
        continue;
      edges.insert (edges.end (), read.sources.begin (), read.sources.end ());
      int omega = read.sources[0].distance;
      ops.uses.push_back ({ read.use, omega });
      auto next = boost::upper_bound (defs, read.use);
      if (omega == 0 && next != defs.end ())
        edges.push_back ({ read.use, *next, 0 });
    }
  if (!ops.uses.empty () && !HARD_REGISTER_NUM_P (regno))
    m_nest.variables.push_back ({ PSEUDO_REGNO_MODE (regno), ops });
}

void
nest_builder::add_registers ()
{
  for (const auto &[regno, refs] : m_registers)
    {
      if (refs.defs.empty ())
        {
          if (!HARD_REGISTER_NUM_P (regno))
            m_nest.invariants[file_of (PSEUDO_REGNO_MODE (regno))]
                += registers_for (PSEUDO_REGNO_MODE (regno));
          continue;
        }

      /* A web is a run of definitions, joined where one use can read
         several.  */
      std::vector<reaching> uses;
      std::map<int, int> web_end;
      for (int use : refs.uses)
        {
          uses.push_back (reach (use, refs.defs));
          int &end = web_end[uses.back ().sources[0].from];
          for (const dependence &source : uses.back ().sources)
            end = std::max (end, source.from);
        }
      std::vector<int> web;
      int end = 0;
      for (int def : refs.defs)
        {
          web.push_back (def);
          end = std::max (end, web_end[def]);
          if (def >= end)
            add_web (regno, std::exchange (web, {}), uses);
        }
    }
}

std::vector<memory_dependence>
nest_builder::dependences_of (const std::vector<loop_access> &accesses)
{
  return find_memory_dependences (
      m_loops, m_nest.loops[0], accesses,
      [&] (class loop *loop) { return extent_of (m_loops, loop, m_values); });
}

void
nest_builder::add_memory ()
{
  std::vector<loop_access> accesses;
  for (int op = 0; op < m_graph.size (); op++)
    collect_accesses (accesses, op, m_nest.insns[op], m_nest.loops[0],
                      m_values);

  for (const memory_dependence &found : dependences_of (accesses))
    {
      dependence edge{ found.from->op, found.to->op, 1, found.distance.outer,
                       found.distance.inner_level };
      m_graph.dependences.push_back (edge);
      bool fatal = found.distance.negative || backward_p (m_graph, edge);
      if (!fatal && (!found.assumed || found.from == found.to))
        continue;

      auto names = std::minmax (
          { source_name (*found.from), source_name (*found.to) });
      if (found.assumed && names.first != names.second)
        {
          m_nest.overlaps.insert (names);
          if (fatal)
            refuse (names.first + " and " + names.second + " may overlap");
        }
      else if (fatal)
        refuse ("a dependence through " + names.first
                + (found.distance.negative
                       ? " may have a negative distance"
                       : " leads back across an inner loop"));
    }
}

/* Sibling loops each have a kernel of their own, which a group of outer
   iterations runs one after another.  So no iteration may need, from an
   earlier one, what another sibling or a later part of the body leaves in
   memory or in a register. */
void
nest_builder::check_siblings ()
{
  class loop *nest = m_nest.loops[0];
  auto is_sibling = [&] (const rtx_insn *insn) {
    return !boost::count (m_nest.loops, BLOCK_FOR_INSN (insn)->loop_father);
  };
  std::vector<loop_access> accesses;
  bool has_sibling = false;
  int op = 0;
  for (basic_block bb : m_loops.blocks (nest))
    for (rtx_insn *insn : nondebug_insns_of (bb))
      {
        effects does (insn);
        has_sibling |= is_sibling (insn);
        if (is_sibling (insn) && !is_plain_work (does))
          return;
        does.defs.for_each ([&] (unsigned regno) {
          if (is_sibling (insn)
              && bitmap_bit_p (DF_LR_IN (nest->header), regno))
            refuse ("a register carries a value through a sibling loop");
        });
        collect_accesses (accesses, op++, insn, nest, m_values);
      }
  if (has_sibling)
    for (const memory_dependence &found : dependences_of (accesses))
      if ((is_sibling (found.from->insn) || is_sibling (found.to->insn))
          && !found.keeps_in_step ())
        refuse (found.assumed
                    ? "the accesses of a sibling loop may overlap others"
                    : "a dependence through " + source_name (*found.from)
                          + " leads back across a sibling loop");
}

/* Compilers step the outermost loop's variables after its inner loop, where
   the next iteration would have to wait for them.  Move before the inner loop
   each such operation that needs nothing from it.  */
void
nest_builder::hoist_counters ()
{
  std::vector<graph_operation> &ops = m_graph.operations;
  for (int op = 0; op < m_graph.size (); op++)
    {
      auto pins = [&] (const dependence &edge) {
        return edge.to == op && edge.distance == 0
               && ops[edge.from].segment > 0;
      };
      if (!inside (op, 1) && effects (m_nest.insns[op]).pure ()
          && none_of (m_graph.dependences, pins))
        ops[op].segment = 0;
    }
}

void
nest_builder::reject_backward_edges ()
{
  for (const dependence &edge : m_graph.dependences)
    if (backward_p (m_graph, edge))
      refuse ("each iteration needs a result of the inner loop of the one "
              "before");
}

} // namespace

std::vector<kernel_variable>
nest_graph::timed (const modulo_schedule &schedule, register_file file) const
{
  std::vector<kernel_variable> found;
  for (const nest_variable &variable : variables)
    if (file_of (variable.mode) == file)
      {
        kernel_variable times = variable.ops;
        for (int &def : times.defs)
          def = schedule.times[def];
        for (kernel_use &use : times.uses)
          use.time = schedule.times[use.time];
        found.insert (found.end (), registers_for (variable.mode), times);
      }
  return found;
}

nest_graph
build_nest_graph (const loop_scope &loops, class loop *loop,
                  class loop *innermost, evolution &values)
{
  nest_graph nest;
  nest_builder builder (loops, values, nest);
  if (builder.find_loops (loop, innermost) && builder.find_operations ())
    {
      builder.add_registers ();
      builder.add_memory ();
      builder.check_siblings ();
      builder.hoist_counters ();
      builder.reject_backward_edges ();
    }
  return nest;
}

bool
only_skips (const loop_scope &loops, const class loop *loop)
{
  std::vector<edge> exits = loops.exits (loop);
  return !loop->inner && loop_depth (loop) > 1 && exits.size () == 2
         && exits[0]->src == loop->header
         && all_of (loops.blocks (loop), [] (basic_block bb) {
              return all_of (nondebug_insns_of (bb), [] (rtx_insn *insn) {
                return !CALL_P (insn) && !contains_mem_rtx_p (PATTERN (insn));
              });
            });
}

level_extent
extent_of (const loop_scope &loops, class loop *loop, evolution &values)
{
  level_extent extent;
  std::vector<edge> exits = loops.exits (loop);
  if (exits.size () != 1 || exits[0]->src->loop_father != loop
      || !terminator (exits[0]->src))
    return extent;
  const loop_facts &facts = facts_of (terminator (exits[0]->src));
  extent.max_trips = facts.array_trips
                         ? std::min (facts.max_trips.value_or (UINT64_MAX),
                                     *facts.array_trips)
                         : facts.max_trips;
  if (auto count = count_exit (values, exits[0]))
    extent.trips = count->trips ();
  return extent;
}

std::optional<uint64_t>
known_trips (const level_extent &extent)
{
  if (extent.trips && extent.trips->constant_p ())
    return extent.trips->constant ();
  return std::nullopt;
}

} // namespace tailor
