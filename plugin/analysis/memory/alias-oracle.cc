/* The speculative alias oracle: proofs first, then guesses.

   A proof says that bytes differ.  GCC's rules about types and "restrict" say
   only that a valid program cannot tell, and memory that is freed or goes out
   of scope is used again, so for one pair of runs those count among the
   guesses.  A pass needs only that the program cannot tell, so they count in
   the answers about a loop.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/memory/alias-oracle.h"
#include "alias-objects.h"
#include "alias-origins.h"
#include "tailor/cost/prices.h"

namespace tailor
{

namespace
{

constexpr double hot_share = 0.95;
/* How many elements apart two accesses must be, to be thought to stay apart.
 */
constexpr int neighbourhood = 3;
/* The bounds on an element's bytes, for that.  Text is scanned by several
   characters at a time.  */
constexpr int least_element = 2, largest_element = 1024;

bool
in_frame (rtx mem)
{
  return reg_mentioned_p (frame_pointer_rtx, XEXP (mem, 0));
}

bool
same_base (const std::optional<based_value> &a,
           const std::optional<based_value> &b)
{
  return a && b && a->base == b->base;
}

bool
offsets_meet (const based_value &a, int a_size, const based_value &b,
              int b_size)
{
  HOST_WIDE_INT gap
      = trunc_int_for_mode (uint64_t (b.offset) - a.offset, Pmode);
  return gap > -b_size && gap < a_size;
}

bool
residues_meet (const based_value &a, int a_size, const based_value &b,
               int b_size)
{
  return covered_residues (a.residues, a_size)
         & covered_residues (b.residues, b_size);
}

/* Whether A and B look like the same kind of thing: one field, or one type and
   size outside any structure.  */
bool
alike (const memory_reference &a, const memory_reference &b)
{
  return field_of (a.mem) == field_of (b.mem) && a.size == b.size
         && MEM_ALIAS_SET (a.mem) == MEM_ALIAS_SET (b.mem);
}

/* The bytes from A's address on in which B is too near to be thought to stay
   apart, if their base moves.  */
int
reach (const memory_reference &a, const memory_reference &b)
{
  if (!alike (a, b))
    return a.size;
  tree field = field_of (a.mem);
  HOST_WIDE_INT element = field && TREE_CODE (TREE_TYPE (field)) != ARRAY_TYPE
                              ? int_size_in_bytes (DECL_CONTEXT (field))
                              : a.size;
  return neighbourhood
         * int (std::clamp<HOST_WIDE_INT> (element, least_element,
                                           largest_element));
}

/* The variable that MEM is in or that points to it, or null.  */
tree
name_of (rtx mem)
{
  tree base = base_of (mem);
  if (!base || DECL_P (base))
    return base;
  tree pointer = dereference_p (base) ? TREE_OPERAND (base, 0) : NULL_TREE;
  return pointer && TREE_CODE (pointer) == SSA_NAME ? SSA_NAME_VAR (pointer)
                                                    : NULL_TREE;
}

bool
names_differ (rtx a, rtx b)
{
  return name_of (a) && name_of (b) && name_of (a) != name_of (b);
}

} // namespace

bool
memory_conflicts (const effects &a, const effects &b, bool same_registers)
{
  auto touches
      = [] (const effects &e) { return e.reads_memory || e.writes_memory; };
  auto observable
      = [] (const effects &e) { return e.is_volatile || e.is_call; };
  if ((observable (a) && (observable (b) || b.may_trap))
      || (observable (b) && a.may_trap))
    return true;
  if (!(a.writes_memory && touches (b)) && !(b.writes_memory && touches (a))
      && !(a.is_volatile && touches (b)) && !(b.is_volatile && touches (a)))
    return false;
  /* Atomic accesses are volatile ones, and they order plain ones too.  */
  if (a.wild_memory || b.wild_memory || a.is_volatile || b.is_volatile)
    return true;
  for (const memory_access &x : a.accesses)
    for (const memory_access &y : b.accesses)
      if ((x.is_store || y.is_store) && may_overlap (x, y, same_registers))
        return true;
  return false;
}

bool
conflicts (const effects &a, const effects &b)
{
  if (a.is_barrier || b.is_barrier || registers_conflict (a, b))
    return true;
  /* Memory below the stack pointer is not ours.  */
  auto frees = [] (const effects &x, const effects &y) {
    return x.defs.contains (STACK_POINTER_REGNUM)
           && (y.reads_memory || y.writes_memory);
  };
  return frees (a, b) || frees (b, a) || memory_conflicts (a, b, true);
}

block_map<bool>
hot_blocks ()
{
  std::vector<basic_block> blocks = hottest_first (reverse_postorder ());
  auto work = [] (basic_block bb) {
    return frequency (bb) * nondebug_insns_of (bb).size ();
  };
  double wanted = 0, least = 0;
  for (basic_block bb : blocks)
    wanted += hot_share * work (bb);
  block_map<bool> hot (false);
  for (basic_block bb : blocks)
    {
      if (wanted <= 0 && frequency (bb) < least)
        break;
      hot[bb] = !probably_never_executed_bb_p (cfun, bb);
      least = frequency (bb);
      wanted -= work (bb);
    }
  return hot;
}

alias_oracle::alias_oracle (std::vector<memory_reference> references)
    : m_references (std::move (references))
{
  for (size_t i = 0; i < m_references.size (); i++)
    m_numbers[{ INSN_UID (m_references[i].insn), m_references[i].mem }] = i;
  for (rtx_insn *insn : all_insns ())
    {
      m_makes_calls |= CALL_P (insn);
      m_frame_escapes |= leaks_address (frame_pointer_rtx, PATTERN (insn));
    }
}

/* Whether a path of at least one edge leads from FROM to TO.  */
bool
alias_oracle::reaches (basic_block from, basic_block to)
{
  auto [entry, is_new] = m_reachable.try_emplace (from->index);
  std::vector<bool> &seen = entry->second;
  if (is_new)
    {
      seen.resize (last_basic_block_for_fn (cfun));
      for (std::vector<basic_block> work = { from }; !work.empty ();)
        {
          basic_block bb = work.back ();
          work.pop_back ();
          for (edge e : bb->succs)
            if (!seen[e->dest->index])
              {
                seen[e->dest->index] = true;
                work.push_back (e->dest);
              }
        }
    }
  return seen[to->index];
}

bool
alias_oracle::leads_to (size_t first, size_t second)
{
  return (block_of (first) == block_of (second) && first < second)
         || reaches (block_of (first), block_of (second));
}

/* Whether the base of VALUE, which both references use, cannot change between
   the latest run of FIRST and SECOND.  The base dominates both.  So if FIRST
   dominates SECOND, every path from the base to SECOND passes it.  */
bool
alias_oracle::same_instance (const based_value &value, size_t first,
                             size_t second)
{
  if (!value.home || !reaches (value.home, value.home))
    return true;
  return block_of (first) == block_of (second)
             ? first < second
             : dominated_by_p (CDI_DOMINATORS, block_of (second),
                               block_of (first));
}

/* Whether GCC knows A and B to be in objects that never share bytes.  */
bool
alias_oracle::objects_differ (rtx a, rtx b) const
{
  if (!never_overlap (a, b))
    return false;
  tree x = base_of (a), y = base_of (b);
  if (DECL_P (x) || DECL_P (y) || TREE_OPERAND (x, 0) == TREE_OPERAND (y, 0))
    return true;
  /* A call may free the one and allocate the other, or two variables may take
     turns in a slot.  Restrict pointers may overlap where they only read.  */
  return !m_makes_calls && !m_frame_escapes && !MR_DEPENDENCE_CLIQUE (x)
         && !MR_DEPENDENCE_CLIQUE (y);
}

/* What the references' addresses prove.  STEADY says whether a base that they
   share has the same value at both.  */
template <typename Steady>
std::optional<alias_verdict>
alias_oracle::compare_addresses (size_t first, size_t second, Steady steady)
{
  if (m_exact.empty ())
    {
      m_exact = address_bases (m_references, true, nullptr);
      m_residues = address_bases (m_references, false, nullptr);
    }
  const memory_reference &a = m_references[first], &b = m_references[second];
  auto comparable = [&] (const bases &values) {
    return same_base (values[first], values[second])
           && steady (*values[first]);
  };
  if (comparable (m_exact))
    return { { offsets_meet (*m_exact[first], a.size, *m_exact[second], b.size)
                   ? alias_answer::dependent
                   : alias_answer::independent,
               alias_stage::inspection } };
  if (comparable (m_residues)
      && !residues_meet (*m_residues[first], a.size, *m_residues[second],
                         b.size))
    return { { alias_answer::independent, alias_stage::residues } };
  if (!m_frame_escapes && in_frame (a.mem) != in_frame (b.mem))
    return { { alias_answer::independent, alias_stage::private_frame } };
  return std::nullopt;
}

/* The first stage that finds the references likely to be apart.  */
alias_stage
alias_oracle::guess (size_t first, size_t second)
{
  if (m_regions.empty ())
    {
      block_map<bool> hot = hot_blocks ();
      m_hot_exact = address_bases (m_references, true, &hot);
      m_hot_residues = address_bases (m_references, false, &hot);
      m_regions = address_regions (m_references, false, nullptr);
      m_hot_regions = address_regions (m_references, false, &hot);
      m_aggressive = address_regions (m_references, true, &hot);
      m_origins = address_origins (m_references);
    }
  const memory_reference &a = m_references[first], &b = m_references[second];
  if (never_overlap (a.mem, b.mem) || types_differ (a.mem, b.mem))
    return alias_stage::gcc_types;
  auto disjoint = [&] (const std::vector<region_set> &regions) {
    return regions[first] && regions[second]
           && !(regions[first] & regions[second]);
  };
  if (disjoint (m_regions))
    return alias_stage::regions;

  /* A pointer that moves brings each element to where its neighbour was.  */
  const auto &x = m_hot_exact[first], &y = m_hot_exact[second];
  if (same_base (x, y))
    return offsets_meet (*x, reach (a, b), *y, reach (b, a))
               ? alias_stage::none
               : alias_stage::hot_paths;
  if (disjoint (m_hot_regions)
      || (same_base (m_hot_residues[first], m_hot_residues[second])
          && !residues_meet (*m_hot_residues[first], a.size,
                             *m_hot_residues[second], b.size)))
    return alias_stage::hot_paths;
  if (disjoint (m_aggressive))
    return alias_stage::aggressive_regions;
  /* The guesses below are wrong mostly where two pointers lead to the same
     kind of thing.  */
  if (!alike (a, b) && !(m_aggressive[first] & m_aggressive[second]))
    return alias_stage::aggressive_regions;
  if (field_of (a.mem) != field_of (b.mem)
      || (alike (a, b) && !field_of (a.mem) && names_differ (a.mem, b.mem)))
    return alias_stage::names;
  const std::set<int> &others = m_origins[second];
  return field_of (a.mem)
                 || any_of (m_origins[first],
                            [&] (int origin) { return others.count (origin); })
             ? alias_stage::none
             : alias_stage::origins;
}

alias_verdict
alias_oracle::query (size_t first, size_t second)
{
  if (objects_differ (m_references[first].mem, m_references[second].mem))
    return { alias_answer::independent, alias_stage::gcc_objects };
  if (auto proved
      = compare_addresses (first, second, [&] (const based_value &value) {
          return same_instance (value, first, second);
        }))
    return *proved;
  alias_stage stage = guess (first, second);
  return { stage == alias_stage::none ? alias_answer::unknown
                                      : alias_answer::likely_independent,
           stage };
}

loop_answer
alias_oracle::query (const class loop *loop, const loop_reference &a,
                     const loop_reference &b)
{
  if (!access_size (a.mem) || !access_size (b.mem))
    return loop_answer::unknown;
  if (never_overlap (a.mem, b.mem) || different_objects (a.object, b.object))
    return loop_answer::independent;

  auto first = m_numbers.find ({ INSN_UID (a.insn), a.mem }),
       second = m_numbers.find ({ INSN_UID (b.insn), b.mem });
  auto steady = [&] (const based_value &value) {
    return !value.home || !flow_bb_inside_loop_p (loop, value.home);
  };
  if (first != m_numbers.end () && second != m_numbers.end ())
    if (auto proved
        = compare_addresses (first->second, second->second, steady))
      return proved->answer == alias_answer::independent
                 ? loop_answer::independent
                 : loop_answer::dependent;
  return types_differ (a.mem, b.mem) ? loop_answer::unread
                                     : loop_answer::unknown;
}

} // namespace tailor
