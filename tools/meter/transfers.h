/* Tells the transfers of control in AArch64, PowerPC and x86-64 code, which is
   all that the counting model needs to know.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_TRANSFERS_H
#define TAILOR_METER_TRANSFERS_H

#include "../lib/decode.h"

#include <string>

namespace tailor::meter
{

decoded_insn decode_aarch64 (uint32_t word);
decoded_insn decode_powerpc (uint32_t word);

/* This gives nothing if Capstone does not take BYTES for an instruction.  */
std::optional<decoded_insn> decode_x86 (const std::string &bytes);

}

#endif
