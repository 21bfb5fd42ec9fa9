/* Remedies, found by the words of a refusal.  The tests check that the plugin
   still has those words.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "advice.h"

#include <utility>

namespace tailor::report
{

namespace
{

constexpr const char *give_odds
    = "if one way is the usual one, say so with __builtin_expect or a profile";
constexpr const char *give_trips
    = "if the loop is hot or long, show that with a profile (-fprofile-use)";
constexpr const char *show_erratic
    = "if the branch is truly erratic, show that with a profile";
constexpr const char *move_rare_path
    = "move the rare path into a noinline function, so that fewer values are "
      "live";
constexpr const char *count_trips
    = "count to a local bound, in steps of a constant";
constexpr const char *split_function = "split the function into smaller ones";
constexpr const char *split_loop = "split the loop into smaller ones";

/* The first row whose words occur in a message answers it.  */
constexpr std::pair<const char *, const char *> remedies[] = {
  { "another definition may replace",
    "make the callee static or hidden, or use -fno-semantic-interposition" },
  { "not emitted here",
    "put the callee in this unit under its own name, or use -flto" },
  { "a flag forbids", "do not compile the callee with -fno-ipa-ra" },
  { "an attribute forbids", "take noipa or the like off the callee" },
  { "has a frame pointer",
    "do without alloca, variable-length arrays and -fno-omit-frame-pointer" },
  { "the frame is too large", "move the large locals off the stack" },
  { "calls setjmp", "move the setjmp into a small function of its own" },
  { "a cold part in another section",
    "try -fno-reorder-blocks-and-partition" },
  { "any instruction may throw",
    "do without -fnon-call-exceptions in this file" },
  { "the function is too large", split_function },
  { "a branch may be too far", split_function },
  { "which does not fit", split_loop },
  { "may overlap", "declare the pointers restrict, if they never do" },
  { "holds a call",
    "let the callee be inlined, or move the call out of the loop" },
  { "it holds an asm", "move the asm or the volatile access out of the loop" },
  { "an asm may use", "move the asm into a function of its own" },
  { "too many branches", split_loop },
  { "holds a switch",
    "use a table or a few comparisons instead of the switch" },
  { "inner loop is not counted", count_trips },
  { "has no single exit", count_trips },
  { "trip count varies",
    "give the inner loop bounds that do not depend on the outer one" },
  { "a register carries a value",
    "keep a sum for each outer iteration, and add those up afterwards" },
  { "too many instructions", split_loop },
  { "it is too large", split_loop },
  { "a recurrence or a unit",
    "shorten the chain from one iteration to the next, as with two sums" },
  { "likely to be short", give_trips },
  { "too seldom to pay", give_trips },
  { "would not gain enough", give_trips },
  { "an early load might fault",
    "read it into a local variable before the loop" },
  { "locations left in memory",
    "copy them to local variables around the loop, or use restrict" },
  { "would need more registers", "compute it in the branch that uses it" },
  { "no scratch register is free", move_rare_path },
  { "a jump stays", give_odds },
  { "not folded", give_odds },
  { "a branch stays", show_erratic },
};

} // namespace

const char *
advice_for (std::string_view message, bool has_profile)
{
  for (auto [words, remedy] : remedies)
    if (message.find (words) != std::string_view::npos)
      {
        bool is_known = remedy == give_odds || remedy == give_trips
                        || remedy == show_erratic;
        return has_profile && is_known ? "" : remedy;
      }
  return "";
}

} // namespace tailor::report
