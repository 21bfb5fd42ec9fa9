/* Every override of GCC's target hooks.  Each one defers to the target's own
   hook unless a pass has asked for something else.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/target/hooks.h"
#include "tailor/target/mips-pic.h"

namespace tailor
{

/* The blocks whose anchors are in use, if tailor has chosen any.  */
static std::vector<object_block *> anchored_blocks;

void
use_anchors_of (std::vector<object_block *> blocks)
{
  if (!blocks.empty () || !anchored_blocks.empty ())
    flag_section_anchors = !blocks.empty ();
  anchored_blocks = std::move (blocks);
}

#ifdef TAILOR_MIPS

namespace
{

decltype (targetm.asm_out) stock;
decltype (targetm.use_by_pieces_infrastructure_p) stock_by_pieces;
decltype (targetm.use_anchors_for_symbol_p) stock_use_anchors;
decltype (targetm.use_blocks_for_decl_p) stock_use_blocks;
decltype (targetm.use_blocks_for_constant_p) stock_use_constant_blocks;
bool (*straightens_copy) (unsigned long);

/* GDB puts a breakpoint on an optimised function at its first instruction,
   which a direct call skips.  It also puts one on each symbol that demangles
   to the function's name, so give the local entry one, in the form that C++
   has for a clone.  */
void
name_local_entry (FILE *file)
{
  tree decl = current_function_decl;
  std::string name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl));
  if (name.rfind ("_Z", 0) != 0)
    {
      name = IDENTIFIER_POINTER (DECL_NAME (decl));
      name = name.substr (0, name.find ('.'));
      name = "_Z" + std::to_string (name.size ()) + name + "v";
    }
  fprintf (file, "%s.entry.%d:\n", name.c_str (), current_function_funcdef_no);
}

void
write_function_start (FILE *file)
{
  const char *late_setup = mips_late_setup_label ();
  bool &cpload = cfun->machine->must_initialize_gp_p;
  bool wanted = std::exchange (cpload, cpload && !late_setup);
  stock.function_prologue (file);
  cpload = wanted;
  if (const char *label = late_setup ? late_setup : mips_local_entry_label ())
    ASM_OUTPUT_LABEL (file, label);
  if (cpload && mips_local_entry_label ()
      && debug_info_level > DINFO_LEVEL_NONE
      && !DECL_IGNORED_P (current_function_decl))
    name_local_entry (file);
}

void
write_function_end (FILE *file)
{
  mips_function_written ();
  stock.function_epilogue (file);
}

/* The machine description has no "bal" for position-independent code, so a
   direct call stays a call through $25 until it is printed.  The template of
   such a call starts with "%*" and ends with the register; print the branch
   at the first, and discard all up to the second.  */
void
print_operand (FILE *file, rtx operand, int code)
{
  static FILE *const discard = fopen (HOST_BIT_BUCKET, "w");
  static FILE *output;

  stock.print_operand (file, operand, code);
  if (file == discard)
    {
      if (operand && REG_P (operand))
        asm_out_file = output;
    }
  else if (code == '*' && current_output_insn)
    if (const char *label = mips_direct_call_label (current_output_insn))
      {
        fputs (SIBLING_CALL_P (current_output_insn) ? "b\t" : "bal\t", file);
        assemble_name_raw (file, label);
        output = std::exchange (asm_out_file, discard);
      }
}

/* GCC copies more than 32 bytes with a loop.  One that runs a few times
   spends a third of its cycles on counting and on its mispredicted exit.  */
bool
copies_by_pieces (unsigned HOST_WIDE_INT bytes, unsigned alignment,
                  by_pieces_operation operation, bool for_speed)
{
  constexpr unsigned max_words = 24;
  return stock_by_pieces (bytes, alignment, operation, for_speed)
         || (operation == MOVE_BY_PIECES && for_speed
             && currently_expanding_to_rtl
             && alignment >= unsigned (BITS_PER_WORD)
             && bytes > unsigned (MIPS_MAX_MOVE_BYTES_STRAIGHT)
             && bytes <= max_words * UNITS_PER_WORD && !TARGET_MIPS16
             && !TARGET_MEMCPY && straightens_copy (bytes));
}

bool
uses_anchor (const_rtx symbol)
{
  return (anchored_blocks.empty ()
          || std::count (anchored_blocks.begin (), anchored_blocks.end (),
                         SYMBOL_REF_BLOCK (symbol)))
         && stock_use_anchors (symbol);
}

/* While tailor has anchors on, nothing more joins a block.  */
bool
gathers_variable (const_tree decl)
{
  return anchored_blocks.empty () && stock_use_blocks (decl);
}

bool
gathers_constant (machine_mode mode, const_rtx value)
{
  return anchored_blocks.empty () && stock_use_constant_blocks (mode, value);
}

} // namespace

bool
can_choose_anchors ()
{
  return true;
}

void
install_target_hooks (bool (*approve_copy) (unsigned long bytes))
{
  stock_use_anchors
      = std::exchange (targetm.use_anchors_for_symbol_p, uses_anchor);
  stock_use_blocks
      = std::exchange (targetm.use_blocks_for_decl_p, gathers_variable);
  stock_use_constant_blocks
      = std::exchange (targetm.use_blocks_for_constant_p, gathers_constant);
  straightens_copy = approve_copy;
  stock_by_pieces = std::exchange (targetm.use_by_pieces_infrastructure_p,
                                   copies_by_pieces);
  stock = targetm.asm_out;
  targetm.asm_out.function_prologue = write_function_start;
  targetm.asm_out.function_epilogue = write_function_end;
  targetm.asm_out.print_operand = print_operand;
}

#else

bool
can_choose_anchors ()
{
  return false;
}

void
install_target_hooks (bool (*) (unsigned long))
{
}

#endif

} // namespace tailor
