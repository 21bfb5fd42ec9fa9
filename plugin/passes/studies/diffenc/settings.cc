/* The arguments of the pass "diffenc".

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <charconv>
#include <stdexcept>

#include "parts.h"
#include "tailor/driver/arguments.h"

namespace tailor
{

namespace
{

constexpr long default_sweeps = 48;
/* What "auto" tries beside the direct number, in registers more than that.  */
constexpr std::array extra_registers = { 2, 4, 8 };

std::string
text_argument (const char *name, const char *otherwise)
{
  auto found = options ().values.find (name);
  return found == options ().values.end () ? otherwise : found->second;
}

/* The numbers of registers that LIST names, in rising order.  */
std::vector<int>
parse_numbers (const std::string &list, const narrow_machine &narrow)
{
  constexpr int least = narrow_machine::least_allocated,
                most = narrow_machine::most_allocated;
  std::set<int> numbers;
  if (list == "auto")
    {
      int first = std::clamp (narrow.direct ().registers, least, most);
      numbers = { first, most };
      for (int extra : extra_registers)
        numbers.insert (std::min (first + extra, most));
    }
  else
    for (const std::string &item : split_list (list))
      {
        int number = 0;
        const char *end = item.data () + item.size ();
        if (std::from_chars (item.data (), end, number).ptr != end
            || number < least || number > most)
          throw std::invalid_argument (
              "'" + item + "' is not a number of registers from "
              + std::to_string (least) + " to " + std::to_string (most));
        numbers.insert (number);
      }
  if (numbers.empty ())
    throw std::invalid_argument ("no number of registers is given");
  return { numbers.begin (), numbers.end () };
}

void
read_schemes (diffenc_settings &s)
{
  const std::map<std::string, bool *> switches
      = { { "remap", &s.schemes.remap },
          { "select", &s.schemes.select },
          { "coalesce", &s.schemes.coalesce },
          { "swap", &s.schemes.swap },
          { "reorder", &s.reorders } };
  const char *all = "remap,select,coalesce,swap,reorder";
  for (const std::string &name :
       split_list (text_argument ("diffenc-schemes", all)))
    if (switches.count (name))
      *switches.at (name) = true;
    else
      throw std::invalid_argument ("'" + name + "' is not among " + all);
}

std::optional<diffenc_settings>
read_settings ()
try
  {
    int bits = int (options ()
                        .number ("diffenc-bits")
                        .value_or (difference_code::default_bits));
    diffenc_settings s = {
      { bits, difference_code::parse_registers (text_argument (
                  "diffenc-reserved", difference_code::default_reserved)) },
      { false, false, false, false },
      false,
      int (options ().number ("diffenc-sweeps").value_or (default_sweeps))
    };
    read_schemes (s);
    if (options ().values.count ("diffenc-registers"))
      {
        if (options ().values.count ("diffenc-reserved"))
          throw std::invalid_argument (
              "with diffenc-registers, each mode has its own reserved "
              "registers");
        s.narrow.emplace (bits);
        s.numbers = parse_numbers (text_argument ("diffenc-registers", ""),
                                   *s.narrow);
      }
    return s;
  }
catch (const std::invalid_argument &fault)
  {
    error_at (DECL_SOURCE_LOCATION (current_function_decl),
              "tailor: diffenc: %s", fault.what ());
    return std::nullopt;
  }

} // namespace

const std::optional<diffenc_settings> &
given_settings ()
{
  static const std::optional<diffenc_settings> given = read_settings ();
  return given;
}

} // namespace tailor
