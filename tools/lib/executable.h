/* An executable or shared library: its functions and its code.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_LIB_EXECUTABLE_H
#define TAILOR_LIB_EXECUTABLE_H

#include "decode.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

struct Elf;

namespace tailor
{

struct symbol
{
  std::string name;
  uint64_t address = 0;
  uint64_t size = 0;
  bool is_mips16 = false;
};

/* A part of the file that is loaded.  */
struct segment
{
  uint64_t address, memory_size;
  uint64_t offset, file_size;
  bool is_code;
};

/* The code that a tool can deal with.  */
enum class processors
{
  mips,
  all_metered
};

class executable
{
public:
  /* Read PATH.  Throws unless it is whole, and of a kind that is decoded.  */
  explicit executable (const std::string &path, processors = processors::mips);

  /* The function that holds ADDRESS, or null.  */
  const symbol *function_at (uint64_t address) const;

  /* The instruction at ADDRESS, which is odd for MIPS16, if there is one.  */
  std::optional<uint32_t> word_at (uint64_t address) const;

  /* A handle for libelf and libdw, which must not outlive this.  */
  std::shared_ptr<Elf> open_elf () const;

  std::string path, image;
  abi convention = abi::o32;
  bool big_endian = false;
  bool has_mips16 = false;
  /* Without it, only exported functions are known.  */
  bool has_symbol_table = false;
  /* The instruction set that it needs, as the header numbers them.  */
  uint32_t architecture = 0;
  /* Whether it is loaded at the addresses that it names.  */
  bool is_fixed = false;
  /* Whether it names its libraries from its own folder, with $ORIGIN.  */
  bool uses_origin = false;
  /* The dynamic linker, if any, and where in IMAGE its name is.  */
  std::string interpreter;
  size_t interpreter_offset = 0;
  std::vector<segment> segments;
  /* By address, which is even.  */
  std::map<uint64_t, symbol> functions;

private:
  void require (bool condition, const char *complaint) const;
  void require_bytes (uint64_t offset, uint64_t size) const;
  std::string_view bytes_at (uint64_t address) const;
  void read_header (Elf *, processors);
  void read_mips_flags (uint32_t flags, bool is_wide);
  void read_segments (Elf *);
  void read_dynamic (Elf *, uint64_t offset, uint64_t size);
  void read_sections (Elf *);
};

}

#endif
