/* The stream's format, which doc/passes/diffenc.md describes.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "stream.h"
#include "../lib/files.h"
#include "tailor/core/bit-string.h"

namespace tailor::diffenc
{
namespace
{

constexpr std::string_view magic = "TDIF";
/* A stream without modes is still written in the version before them.  */
constexpr uint32_t plain_version = 2, version = 3;

repair
parse_repair (bit_reader &in, const code_book &book)
{
  repair r = { int (in.get (32)), int (in.get (3)), { {}, int (in.get (5)) } };
  if (book.machine ())
    r.value.mode = { int (in.get (8)), int (in.get (8)) };
  if (r.delay > repair::on_falling_in
      || (r.value != book.start ()
          && !book.code (r.value.mode).is_differential (r.value.last_reg)))
    throw std::invalid_argument ("it has a malformed repair");
  return r;
}

stream
parse (std::string_view bytes)
{
  if (bytes.substr (0, magic.size ()) != magic)
    throw std::invalid_argument ("it is not a stream of register fields");
  bit_reader in (bytes.substr (magic.size ()));
  uint32_t found = in.get (8);
  if (found < 1 || found > version)
    throw std::invalid_argument ("it has version " + std::to_string (found)
                                 + ", and only versions 1 to "
                                 + std::to_string (version) + " are known");
  int bits = int (in.get (8));
  code_book book = found > plain_version
                       ? code_book (narrow_machine (bits))
                       : code_book (difference_code (bits, in.get (32)));
  stream s = { book, in.get (32), in.get (32), {}, {}, {} };
  if (found >= 2)
    s.file_checksum = in.get (32);
  uint32_t repairs = in.get (32), fields = in.get (32);
  while (repairs--)
    {
      repair r = parse_repair (in, s.book);
      if (r.insn < (s.repairs.empty () ? 0 : s.repairs.back ().insn))
        throw std::invalid_argument ("it has a malformed repair");
      s.repairs.push_back (r);
    }
  while (fields--)
    s.fields.push_back (in.get (bits));
  if (in.bits_left () >= 8)
    throw std::invalid_argument ("it has bytes after its end");
  return s;
}

}

std::string
serialise (const stream &s)
{
  bit_writer out;
  bool has_modes = s.book.machine ().has_value ();
  int bits = s.book.bits ();
  out.put (has_modes ? version : plain_version, 8);
  out.put (bits, 8);
  if (!has_modes)
    out.put (s.book.code ({}).reserved (), 32);
  for (uint32_t word :
       { s.blank_checksum, s.checksum, s.file_checksum.value (),
         uint32_t (s.repairs.size ()), uint32_t (s.fields.size ()) })
    out.put (word, 32);
  for (const repair &r : s.repairs)
    {
      out.put (r.insn, 32);
      out.put (r.delay, 3);
      out.put (r.value.last_reg, 5);
      if (has_modes)
        for (int count : { r.value.mode.registers, r.value.mode.reserved })
          out.put (count, 8);
    }
  for (uint8_t field : s.fields)
    out.put (field, bits);
  return std::string (magic) + out.bytes ();
}

stream
read_stream (const std::string &path)
try
  {
    return parse (read_file (path));
  }
catch (const std::out_of_range &)
  {
    throw std::runtime_error ("cannot use " + path + ": it is truncated");
  }
catch (const std::invalid_argument &fault)
  {
    throw std::runtime_error ("cannot use " + path + ": " + fault.what ());
  }

}
