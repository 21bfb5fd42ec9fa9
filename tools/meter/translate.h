/* Decodes the blocks that QEMU translates.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_TRANSLATE_H
#define TAILOR_METER_TRANSLATE_H

#include "../lib/qemu.h"
#include "address-space.h"
#include "block.h"

#include <unordered_map>

namespace tailor::meter
{

class translator
{
public:
  explicit translator (const executable &program)
      : m_convention (program.convention), m_big_endian (program.big_endian)
  {
  }

  /* Decode TB, which is in SOURCE and will run after PREVIOUS, if that is not
     null.  Throws if it holds an unknown instruction.  */
  block translate (const qemu_plugin_tb *tb, const loaded_file &source,
                   const block *previous);

private:
  block translate_mips (uint64_t address,
                        const std::vector<std::string> &insns,
                        const loaded_file &, const block *previous);
  block translate_other (uint64_t address,
                         const std::vector<std::string> &insns,
                         const loaded_file &) const;
  bool is_mips16_block (uint64_t address,
                        const std::vector<std::string> &insns,
                        const loaded_file &, const block *previous) const;

  abi m_convention;
  bool m_big_endian;
  /* Whether the code to which each known call returns is MIPS16.  */
  std::unordered_map<uint64_t, bool> m_returns;
};

}

#endif
