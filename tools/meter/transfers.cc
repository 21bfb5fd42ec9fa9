/* The fixed-size encodings need only a few masks; x86-64's needs Capstone.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "transfers.h"

#include <capstone/capstone.h>
#include <stdexcept>

namespace tailor::meter
{

namespace
{

decoded_insn
of_kind (insn_kind kind, bool links = false)
{
  decoded_insn insn;
  insn.kind = kind;
  insn.links = links;
  insn.is_compact = true;
  return insn;
}

csh
open_x86 ()
{
  csh handle;
  if (cs_open (CS_ARCH_X86, CS_MODE_64, &handle) != CS_ERR_OK)
    throw std::runtime_error ("Capstone lacks its x86 disassembler");
  cs_option (handle, CS_OPT_DETAIL, CS_OPT_ON);
  return handle;
}

}

decoded_insn
decode_aarch64 (uint32_t word)
{
  /* b and bl.  */
  if ((word & 0x7c000000) == 0x14000000)
    return of_kind (insn_kind::jump, word >> 31);
  /* b.cond; and cbz, tbz and their opposites.  */
  if (word >> 24 == 0x54 || (word & 0x7c000000) == 0x34000000)
    return of_kind (insn_kind::branch);
  if (word >> 25 != 0x6b)
    return of_kind (insn_kind::other);
  /* br, blr and ret, with or without authentication.  */
  const unsigned operation = word >> 21 & 7;
  return operation == 2 ? of_kind (insn_kind::return_jump)
                        : of_kind (insn_kind::indirect_jump, operation == 1);
}

decoded_insn
decode_powerpc (uint32_t word)
{
  /* "bcl 20,31,.+4" only reads its own address.  */
  constexpr uint32_t find_address = 0x429f0005;
  const unsigned opcode = word >> 26, extension = word >> 1 & 0x3ff;
  const bool links = (word & 1) && word != find_address;
  const bool to_link = opcode == 19 && extension == 16;
  const bool to_count = opcode == 19 && extension == 528;
  if (opcode == 18)
    return of_kind (insn_kind::jump, links);
  if (opcode != 16 && !to_link && !to_count)
    return of_kind (insn_kind::other);
  if ((word >> 21 & 0x14) == 0x14)
    return of_kind (opcode == 16        ? insn_kind::jump
                    : to_link && !links ? insn_kind::return_jump
                                        : insn_kind::indirect_jump,
                    links);
  decoded_insn insn = of_kind (insn_kind::branch, links);
  insn.may_return = to_link && !links;
  return insn;
}

std::optional<decoded_insn>
decode_x86 (const std::string &bytes)
{
  static const csh handle = open_x86 ();
  cs_insn *insn;
  if (!cs_disasm (handle, reinterpret_cast<const uint8_t *> (bytes.data ()),
                  bytes.size (), 0, 1, &insn))
    return {};
  auto is_in = [&] (cs_group_type group) {
    return cs_insn_group (handle, insn, group);
  };
  const bool calls = is_in (CS_GRP_CALL);
  insn_kind kind = is_in (CS_GRP_RET)    ? insn_kind::return_jump
                   : is_in (CS_GRP_JUMP) ? insn_kind::branch
                                         : insn_kind::other;
  if (calls || insn->id == X86_INS_JMP)
    kind = insn->detail->x86.operands[0].type == X86_OP_IMM
               ? insn_kind::jump
               : insn_kind::indirect_jump;
  cs_free (insn, 1);
  return of_kind (kind, calls);
}

}
