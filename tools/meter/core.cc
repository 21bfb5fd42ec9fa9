/* The cores.  doc/meter.md gives the source of each number.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core.h"
#include "numbers.h"

#include <algorithm>
#include <elf.h>
#include <sstream>
#include <stdexcept>

namespace tailor::meter
{

namespace
{

using unit = timing_class;

constexpr uint32_t max_cache_bytes = 1 << 22, max_ways = 64,
                   max_miss_cycles = 10000;

void
set (core &c, std::initializer_list<unit> classes, uint8_t latency,
     uint8_t issue = 1)
{
  for (unit one : classes)
    c.timings[size_t (one)] = { latency, issue };
}

core
mips_24k ()
{
  core c = {
    "24k", { 32768, 4, 32, 30 }, { 32768, 4, 32, 30 }, {}, 1, 4, false, false,
    false
  };
  set (c, { unit::load, unit::fp_transfer, unit::fp_compare }, 2);
  /* The wait for mult and madd comes after mfhi or mflo.  */
  set (c, { unit::multiply_to_gpr, unit::read_hilo }, 5);
  set (c, { unit::divide, unit::divide_64 }, 20);
  set (c,
       { unit::fp_move, unit::fp_add, unit::fp_multiply_single,
         unit::fp_multiply_double, unit::fp_widen, unit::fp_narrow,
         unit::fp_convert },
       4);
  set (c, { unit::fp_divide_single, unit::fp_divide_double }, 32);
  return c;
}

core
vr4300 ()
{
  core c = {
    "vr4300", { 16384, 1, 32, 46 }, { 8192, 1, 16, 40 }, {}, 0, 0, false, true,
    false
  };
  set (c, { unit::load, unit::fp_transfer }, 2);
  /* A long operation holds the whole pipeline.  */
  set (c, { unit::multiply, unit::multiply_to_gpr }, 5, 5);
  set (c, { unit::multiply_64 }, 8, 8);
  set (c, { unit::divide }, 37, 37);
  set (c, { unit::divide_64 }, 69, 69);
  /* An FP result is not bypassed, and so is a cycle later.  */
  set (c, { unit::fp_narrow }, 3, 2);
  set (c, { unit::fp_add }, 4, 3);
  set (c, { unit::fp_multiply_single, unit::fp_convert }, 6, 5);
  set (c, { unit::fp_multiply_double }, 9, 8);
  set (c, { unit::fp_divide_single }, 30, 29);
  set (c, { unit::fp_divide_double }, 59, 58);
  return c;
}

core
r3000 ()
{
  core c
      = { "r3000", { 4096, 1, 16, 9 }, { 0, 1, 4, 6 }, {}, 0, 0, true, false,
          true };
  set (c, { unit::load, unit::fp_transfer, unit::fp_compare, unit::fp_add },
       2);
  set (c, { unit::multiply, unit::multiply_64, unit::multiply_to_gpr }, 12);
  set (c, { unit::divide, unit::divide_64 }, 35);
  set (c, { unit::fp_multiply_single }, 4);
  set (c, { unit::fp_multiply_double }, 5);
  set (c, { unit::fp_divide_single }, 12);
  set (c, { unit::fp_divide_double }, 19);
  return c;
}

/* These two have the 24K's caches and predictor.  */
core
borrowing_core (const char *name, pipeline_kind pipeline)
{
  core c = mips_24k ();
  std::snprintf (c.name, sizeof c.name, "%s", name);
  c.timings = {};
  c.base_lead = 0;
  c.pipeline = pipeline;
  return c;
}

core
counter ()
{
  return borrowing_core ("counter", pipeline_kind::none);
}

/* The bypasses are in dual-issue.cc.  */
core
sifive_7 ()
{
  core c = borrowing_core ("sifive7", pipeline_kind::dual);
  set (c, { unit::alu }, 2);
  set (c,
       { unit::load, unit::multiply_to_gpr, unit::fp_transfer, unit::fp_move,
         unit::fp_compare, unit::fp_convert },
       3);
  set (c, { unit::divide }, 16);
  set (c, { unit::fp_multiply_single }, 5);
  set (c, { unit::fp_multiply_double }, 7);
  set (c, { unit::fp_divide_single }, 27);
  set (c, { unit::fp_divide_double }, 56);
  return c;
}

std::string
shape_text (const cache_shape &shape)
{
  return std::to_string (shape.size) + "," + std::to_string (shape.ways) + ","
         + std::to_string (shape.line);
}

std::string
miss_text (const core &c)
{
  return std::to_string (c.icache.miss_cycles) + ","
         + std::to_string (c.dcache.miss_cycles);
}

}

bool
core::runs (uint32_t architecture, abi convention, bool has_mips16) const
{
  const std::string_view which = name;
  if (pipeline != pipeline_kind::single)
    return true;
  if (which == "24k")
    return convention == abi::o32;
  return !has_mips16
         && architecture
                <= (which == "vr4300" ? EF_MIPS_ARCH_3 : EF_MIPS_ARCH_1);
}

std::string
core::description () const
{
  const core own = find_core (name);
  std::string text = name;
  auto add = [&] (const char *option, const std::string &value,
                  const std::string &usual) {
    if (value != usual)
      text += option + value;
  };
  add (" --icache ", shape_text (icache), shape_text (own.icache));
  add (" --dcache ", shape_text (dcache), shape_text (own.dcache));
  add (" --miss ", miss_text (*this), miss_text (own));
  return text;
}

core
find_core (const std::string &name)
{
  std::string lower = name;
  std::transform (lower.begin (), lower.end (), lower.begin (),
                  [] (unsigned char c) { return std::tolower (c); });
  for (const core &known :
       { mips_24k (), vr4300 (), r3000 (), sifive_7 (), counter () })
    if (lower == known.name)
      return known;
  throw std::runtime_error (
      "--core needs 24k, vr4300, r3000, sifive7 or counter, not '" + name
      + "'");
}

core
usual_core (abi convention)
{
  return is_mips (convention)         ? mips_24k ()
         : convention == abi::riscv64 ? sifive_7 ()
                                      : counter ();
}

core
core_described (const std::string &description)
{
  std::istringstream words (description);
  std::string option, value;
  words >> value;
  core c = find_core (value);
  while (words >> option >> value)
    if (option == "--miss")
      set_miss_cycles (c, value);
    else
      set_cache (option == "--icache" ? c.icache : c.dcache, option, value);
  return c;
}

void
set_cache (cache_shape &shape, const std::string &option,
           const std::string &text)
{
  auto require = [&] (bool condition, const char *what) {
    if (!condition)
      throw std::runtime_error (option + " needs " + what + ", not '" + text
                                + "'");
  };
  std::vector<uint64_t> given = parse_numbers (text);
  require (!given.empty () && given.size () <= 3, "SIZE[,WAYS[,LINE]]");
  uint64_t size = given[0];
  uint64_t ways = given.size () > 1 ? given[1] : shape.ways;
  uint64_t line = given.size () > 2 ? given[2] : shape.line;
  auto is_power_of_two = [] (uint64_t n) { return n && !(n & (n - 1)); };
  require (size <= max_cache_bytes, "at most 4096K");
  require (ways >= 1 && ways <= max_ways, "1 to 64 ways");
  require (is_power_of_two (line) && line >= 4 && line <= 4096,
           "a line of 4, 8, 16 and so on, up to 4096 bytes");
  require (size == 0
               || (size % (ways * line) == 0
                   && is_power_of_two (size / (ways * line))),
           "a size that gives each way 1, 2, 4 or so on lines");
  shape = { uint32_t (size), uint32_t (ways), uint32_t (line),
            shape.miss_cycles };
}

void
set_miss_cycles (core &c, const std::string &text)
{
  std::vector<uint64_t> given = parse_numbers (text);
  if (given.empty () || given.size () > 2
      || std::max (given.front (), given.back ()) > max_miss_cycles)
    throw std::runtime_error (
        "--miss needs one or two numbers up to 10000, not '" + text + "'");
  c.icache.miss_cycles = given.front ();
  c.dcache.miss_cycles = given.back ();
}

}
