/* Numbers in messages.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include <string>

namespace tailor
{

/* COUNT and NOUN, as in "1 stage" and "2 stages".  PLURAL is for a noun that
   does not just add an s.  */
inline std::string
counted (size_t count, const std::string &noun, const char *plural = nullptr)
{
  return std::to_string (count) + " "
         + (count == 1 ? noun
            : plural   ? plural
                       : noun + "s");
}

} // namespace tailor
