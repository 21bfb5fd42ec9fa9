/* The checker of values.

   Before a stage, the function is interpreted along paths that are chosen to
   cover its edges, and the events on each path are recorded.  Afterwards the
   new code is led along the same paths, and must give the same events:

     1. each branch tests the same values;
     2. each call has the same target and arguments, and finds the same memory;
     3. volatile operations have the same operands, and keep their order among
        themselves and with calls;
     4. each return has the same results, callee-saved registers and memory.

   A path may go against the made-up values at a branch.  If the new code has
   no such branch, it was folded or became a conditional move, and that path
   proves nothing from there on.  Nor does one that uses an undefined value.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "events.h"
#include "checkers.h"

namespace tailor::verify
{

namespace
{

/* Limits on the paths through a function, and, in multiples of its length, on
   the insns of one path and of all.  */
constexpr int max_paths = 64, path_length = 2, all_paths_length = 10;
/* The length that a short function counts as.  */
constexpr long least_length = 100;
/* Paths that may find no new edge, one after another.  */
constexpr int max_idle_paths = 3;
/* A loop that literals control may be left after this many trips.  */
constexpr int counted_trips = 4;

using trace = std::vector<event>;

/* One path through the current function.  */
class walk
{
public:
  walk (uint64_t seed, bool is_original)
      : m_state (seed), m_is_original (is_original)
  {
  }
  virtual ~walk () = default;

  /* Go on for at most STEPS insns, and return how many it took.  */
  long run (long steps);

protected:
  /* Meet E at INSN, and return which of WAYS to go on.  */
  virtual size_t meet (event e, size_t ways, const rtx_insn *insn) = 0;
  /* The truth to assume for C, at the branch INSN.  */
  virtual bool decide (const comparison &c, const rtx_insn *insn) = 0;
  /* The path has left the code after INSN.  */
  virtual void
  fall_off (const rtx_insn *)
  {
  }

  interpreter m_state;
  bool m_stopped = false;
  /* Whether the latest call could write memory, before the stage.  */
  bool m_callee_writes = true;

private:
  void execute (rtx_insn *insn);
  size_t call (const bundle &b, size_t ways);
  size_t jump (const bundle &b);
  destination step (rtx_insn *insn);

  bool m_is_original;
};

void
walk::execute (rtx_insn *insn)
{
  /* A lone clobber emits nothing, so new code may put a use after it.  */
  rtx pattern = PATTERN (insn);
  if (m_is_original || GET_CODE (pattern) != CLOBBER
      || !REG_P (XEXP (pattern, 0)) || !HARD_REGISTER_P (XEXP (pattern, 0)))
    m_state.execute (insn);
}

size_t
walk::call (const bundle &b, size_t ways)
{
  value target = call_target (m_state, b.head);
  for (rtx_insn *slot : b.slots)
    execute (slot);
  event e = call_event (m_state, b.head, target);
  size_t way = m_stopped ? 0 : meet (std::move (e), ways, b.head);
  m_state.return_from (b.head, m_callee_writes);
  return way;
}

/* Run B, which is no call.  */
size_t
walk::jump (const bundle &b)
{
  size_t ways = JUMP_P (b.head) ? b.targets.size () + b.falls_through : 1;
  size_t way = !b.falls_through;
  if (b.condition)
    {
      comparison test = m_state.compare (b.condition);
      way = (decide (test, b.head) != test.negated) != b.inverted;
    }
  else if (ways > 1)
    {
      event e = { event::jump, INSN_UID (b.head), {} };
      if (rtx set = pc_set (b.head))
        e.operands.push_back (m_state.evaluate (SET_SRC (set), Pmode));
      way += meet (std::move (e), ways, b.head);
    }
  execute (b.head);
  for (rtx_insn *slot : b.slots)
    if (b.runs (slot, way))
      execute (slot);
  return way;
}

destination
walk::step (rtx_insn *insn)
{
  bundle b (insn);
  size_t way = CALL_P (b.head) ? call (b, b.targets.size () + 1) : jump (b);
  if (way == 0)
    return b.falls_through ? after (insn) : destination ();
  return way <= b.targets.size () ? b.targets[way - 1] : destination ();
}

long
walk::run (long steps)
{
  destination next = function_entry ();
  rtx_insn *last = nullptr;
  long taken = 0;
  for (; next.insn && !m_stopped && taken < steps; ++taken)
    {
      next = step (last = next.insn);
      m_stopped |= m_state.astray;
    }
  if (!m_stopped && next.returns)
    meet (exit_event (m_state, last), 1, last);
  else if (!m_stopped && !next.insn)
    fall_off (last);
  return taken + 1;
}

/* How often each way out of each insn has been taken.  */
using coverage = std::map<std::pair<int, size_t>, int>;

/* Chooses a path, and records it.  */
class recorder final : public walk
{
public:
  recorder (uint64_t seed, coverage &taken)
      : walk (seed, true), m_taken (taken)
  {
  }
  trace events;

private:
  size_t meet (event e, size_t ways, const rtx_insn *insn) override;
  bool decide (const comparison &c, const rtx_insn *insn) override;

  coverage &m_taken;
  /* For each branch and truth, the trips since it last went the other way.  */
  std::map<std::pair<int, bool>, int> m_trips;
};

size_t
recorder::meet (event e, size_t ways, const rtx_insn *)
{
  m_stopped |= m_state.lost;
  if (m_stopped)
    return 0;
  m_callee_writes = e.writes_memory;
  if (ways > 1)
    {
      /* The way least taken.  An exception is worth only a few paths.  */
      auto taken = [&] (size_t way) {
        auto found = m_taken.find ({ e.uid, way });
        int count = found == m_taken.end () ? 0 : found->second;
        return e.kind == event::call && way ? 8 * count + 1 : count;
      };
      size_t first = e.way;
      for (size_t i = 1; i < ways && taken (e.way); ++i)
        if (size_t way = (first + i) % ways; taken (way) < taken (e.way))
          e.way = way;
      e.forced = e.kind == event::branch && e.way != first;
      ++m_taken[{ e.uid, e.way }];
    }
  events.push_back (std::move (e));
  return events.back ().way;
}

bool
recorder::decide (const comparison &c, const rtx_insn *insn)
{
  bool truth = bool (c.result.bits) != c.negated;
  m_stopped |= !c.result.defined;
  bool free = c.result.depth == value::variable
              || (c.result.depth > counted_trips
                  && ++m_trips[{ INSN_UID (insn), truth }] > counted_trips);
  event e = { event::branch, INSN_UID (insn), { { c.key } }, 0, truth };
  e.operands[0].depth = c.result.depth;
  e.operands[0].against = c.zero_key;
  bool way = meet (std::move (e), free ? 2 : 1, insn);
  m_trips.erase ({ INSN_UID (insn), !way });
  return way;
}

/* Follows a recorded path.  */
class follower final : public walk
{
public:
  follower (uint64_t seed, const trace &events, int first_new_uid)
      : walk (seed, false), m_events (events), m_first_new_uid (first_new_uid)
  {
    m_stopped = events.empty ();
  }
  std::optional<fault> found;

private:
  size_t meet (event e, size_t ways, const rtx_insn *insn) override;
  bool decide (const comparison &c, const rtx_insn *insn) override;
  void fall_off (const rtx_insn *insn) override;
  bool skip_branches (int uid);
  size_t consume ();
  void fail (const rtx_insn *insn, const std::string &what);

  const trace &m_events;
  int m_first_new_uid;
  size_t m_next = 0;
};

size_t
follower::consume ()
{
  m_stopped |= m_next + 1 == m_events.size ();
  return m_events[m_next++].way;
}

/* Pass over recorded branches up to the one with UID, if there is one.  Return
   whether the path still means anything.  */
bool
follower::skip_branches (int uid)
{
  while (!m_stopped && m_events[m_next].kind == event::branch
         && m_events[m_next].uid != uid)
    {
      m_stopped |= m_events[m_next].forced;
      consume ();
    }
  return !m_stopped;
}

void
follower::fail (const rtx_insn *insn, const std::string &what)
{
  const event &old = m_events[m_next];
  found = { insn, what + " (before the pass, the path had " + old.name ()
                      + " at insn " + std::to_string (old.uid) + ")" };
  m_stopped = true;
}

size_t
follower::meet (event e, size_t, const rtx_insn *insn)
{
  if (!skip_branches (-1))
    return 0;
  m_callee_writes = m_events[m_next].writes_memory;
  if (auto what = difference (m_events[m_next], e))
    fail (insn, *what);
  return m_stopped ? 0 : consume ();
}

bool
follower::decide (const comparison &c, const rtx_insn *insn)
{
  bool truth = bool (c.result.bits) != c.negated;
  bool variable = c.result.depth == value::variable;
  int uid = INSN_UID (insn);
  auto matches = [&] (const event &old) {
    return old.kind == event::branch && old.operands[0].bits == c.key
           && (old.uid == uid || uid >= m_first_new_uid)
           && (old.uid == uid
               || variable == (old.operands[0].depth == value::variable));
  };
  if (!variable)
    {
      /* Other branches that literals decide may have been folded.  */
      for (size_t i = m_next; i < m_events.size (); ++i)
        if (const event &old = m_events[i]; matches (old))
          {
            m_next = i;
            return consume ();
          }
        else if (old.kind != event::branch || old.forced
                 || old.operands[0].depth == value::variable)
          break;
      return truth;
    }
  /* An earlier run of this very branch may still be waiting, if literals
     decided it behind a branch that is now a conditional move.  */
  while (!m_stopped && !matches (m_events[m_next]))
    if (const event &old = m_events[m_next];
        old.kind == event::branch && old.operands[0].against == c.key
        && old.operands[0].depth == value::variable
        && (old.uid == uid || uid >= m_first_new_uid))
      {
        /* With a constant folded into it, it has become a test for zero.  */
        consume ();
        return truth != old.forced;
      }
    else if (old.kind != event::branch
             || (old.uid == uid && old.operands[0].depth == value::variable))
      fail (insn, "the branch tests another value");
    else
      {
        m_stopped |= old.forced;
        consume ();
      }
  return m_stopped ? truth : consume ();
}

void
follower::fall_off (const rtx_insn *insn)
{
  if (skip_branches (-1))
    fail (insn, "the path ends too soon");
}

struct
{
  uint64_t code = 0;
  int first_new_uid = 0;
  std::vector<trace> paths;
} recorded;

} // namespace

void
record_values ()
{
  auto [code, length] = fingerprint ();
  if (std::exchange (recorded.code, code) == code)
    return;
  length = std::max (length, least_length);
  recorded.first_new_uid = get_max_uid ();
  recorded.paths.clear ();
  coverage taken;
  long budget = all_paths_length * length;
  for (int idle = 0; idle < max_idle_paths && budget > 0
                     && recorded.paths.size () < max_paths;)
    {
      size_t edges = taken.size ();
      recorder path (recorded.paths.size (), taken);
      budget -= path.run (path_length * length);
      recorded.paths.push_back (std::move (path.events));
      idle = taken.size () > edges ? 0 : idle + 1;
    }
}

std::optional<fault>
check_values ()
{
  auto [code, length] = fingerprint ();
  if (code != recorded.code)
    for (size_t seed = 0; seed < recorded.paths.size (); ++seed)
      {
        follower path (seed, recorded.paths[seed], recorded.first_new_uid);
        path.run (2 * path_length * std::max (length, least_length));
        if (path.found)
          return path.found;
      }
  return std::nullopt;
}

} // namespace tailor::verify
