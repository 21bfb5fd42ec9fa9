/* A plugin for tests only.  It plants one fault, which "verify" must find.

     -fplugin-arg-planter-FAULT=PASS

   plants FAULT in the function "f", just after the pass called PASS, which is
   one of GCC's or "tailor-" and the name of a stage.  The fault "late-hazards"
   is only a pass with the name of the one that handles MIPS's hazards.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

namespace
{

using insn_test = std::function<bool (rtx_insn *)>;

/* The insns that pass TEST, those in delay slots included.  */
std::vector<rtx_insn *>
all (const insn_test &test)
{
  std::vector<rtx_insn *> found;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (auto *sequence
        = INSN_P (insn) ? dyn_cast<rtx_sequence *> (PATTERN (insn)) : nullptr)
      {
        for (int i = 0; i < sequence->len (); ++i)
          if (test (sequence->insn (i)))
            found.push_back (sequence->insn (i));
      }
    else if (test (insn))
      found.push_back (insn);
  if (found.empty ())
    fatal_error (UNKNOWN_LOCATION, "planter: nowhere to plant the fault");
  return found;
}

/* The insns that are a set whose destination and source pass TEST.  */
std::vector<rtx_insn *>
sets (const std::function<bool (rtx, rtx)> &test)
{
  return all ([&] (rtx_insn *insn) {
    rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : NULL_RTX;
    return set && test (SET_DEST (set), SET_SRC (set));
  });
}

std::vector<rtx_insn *>
stores ()
{
  return sets ([] (rtx to, rtx) { return MEM_P (to) && MEM_EXPR (to); });
}

std::vector<rtx_insn *>
calls ()
{
  return all ([] (rtx_insn *insn) { return CALL_P (insn); });
}

std::vector<rtx_insn *>
unwind_notes ()
{
  return all ([] (rtx_insn *insn) {
    return NOTE_P (insn) && NOTE_KIND (insn) == NOTE_INSN_CFI;
  });
}

/* The insns of the epilogue that set a register which passes TEST.  */
std::vector<rtx_insn *>
epilogue_setting (const std::function<bool (unsigned)> &test)
{
  return all ([&] (rtx_insn *insn) {
    bool found = false;
    if (NONJUMP_INSN_P (insn) && epilogue_contains (insn))
      for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; ++regno)
        found |= test (regno) && reg_set_p (regno_reg_rtx[regno], insn);
    return found;
  });
}

/* The conditional branches.  */
std::vector<rtx_insn *>
branches (const std::function<bool (rtx)> &test)
{
  return all ([&] (rtx_insn *insn) {
    return JUMP_P (insn) && any_condjump_p (insn)
           && test (XEXP (SET_SRC (pc_set (insn)), 0));
  });
}

bool
any (rtx)
{
  return true;
}

/* The functions that are called by name, and defined in this unit.  */
std::vector<tree>
callees ()
{
  std::vector<tree> found;
  for (rtx_insn *call : calls ())
    if (tree decl = MEM_EXPR (XEXP (get_call_rtx_from (call), 0));
        decl && DECL_P (decl) && !DECL_EXTERNAL (decl))
      found.push_back (decl);
  return found;
}

/* Have EDIT replace each thing that a call uses or clobbers.  */
void
edit_usage (const std::function<rtx (rtx)> &edit)
{
  for (rtx_insn *call : calls ())
    for (rtx link = CALL_INSN_FUNCTION_USAGE (call); link;
         link = XEXP (link, 1))
      if (rtx_code code = GET_CODE (XEXP (link, 0)); code != SET)
        XEXP (link, 0)
            = gen_rtx_fmt_e (code, VOIDmode, edit (XEXP (XEXP (link, 0), 0)));
}

/* Make GCC think that no callee writes any register but its result.  */
void
forget_writes ()
{
  for (rtx_insn *call : calls ())
    if (rtx note = find_reg_note (call, REG_CALL_DECL, NULL_RTX))
      cgraph_node::rtl_info (SYMBOL_REF_DECL (XEXP (note, 0)))
          ->function_used_regs
          = fixed_reg_set;
}

/* The moves between a floating-point register and its slot.  */
std::vector<rtx_insn *>
float_saves_and_restores ()
{
  return all ([] (rtx_insn *insn) {
    return NONJUMP_INSN_P (insn) && prologue_epilogue_contains (insn)
           && single_set (insn)
           && GET_MODE (SET_DEST (single_set (insn))) == DFmode;
  });
}

void
disable (rtx_insn *insn)
{
  PATTERN (insn) = gen_rtx_USE (VOIDmode, const0_rtx);
  INSN_CODE (insn) = -1;
}

const std::map<std::string, void (*) ()> faults = {
  { "nothing", [] {} },
  { "constant",
    [] {
      for (rtx_insn *insn : sets ([] (rtx, rtx from) {
             return GET_CODE (from) == PLUS && XEXP (from, 1) == GEN_INT (17);
           }))
        XEXP (SET_SRC (single_set (insn)), 1) = GEN_INT (18);
    } },
  { "lost-store", [] { disable (stores ().front ()); } },
  { "swapped-stores",
    [] {
      std::vector<rtx_insn *> both = stores ();
      reorder_insns (both.front (), both.front (), both.back ());
    } },
  { "late-load",
    [] {
      rtx_insn *load = sets ([] (rtx, rtx from) {
                         return MEM_P (from) && !MEM_READONLY_P (from);
                       }).front ();
      reorder_insns (load, load, calls ().front ());
    } },
  { "reversed-branch",
    [] {
      rtx_insn *branch = branches (any).front ();
      rtx condition = XEXP (SET_SRC (pc_set (branch)), 0);
      PUT_CODE (condition, reverse_condition (GET_CODE (condition)));
    } },
  { "annulled-slot",
    [] {
      for (rtx_insn *branch : branches (any))
        INSN_ANNULLED_BRANCH_P (branch) ^= 1;
    } },
  { "lost-overlap-test",
    [] {
      for (rtx_insn *insn :
           all ([] (rtx_insn *i) { return NONDEBUG_INSN_P (i); }))
        {
          /* Each unsigned comparison finds its first operand the greater.  */
          subrtx_var_iterator::array_type array;
          FOR_EACH_SUBRTX_VAR (part, array, PATTERN (insn), NONCONST)
            if (rtx x = *part;
                x && (GET_CODE (x) == LTU || GET_CODE (x) == LEU))
              XEXP (x, 0) = constm1_rtx;
        }
    } },
  { "lost-last-store",
    [] { disable (sets ([] (rtx to, rtx) { return MEM_P (to); }).back ()); } },
  { "short-step",
    [] {
      rtx_insn *shift = sets ([] (rtx, rtx from) {
                          return GET_CODE (from) == ASHIFT;
                        }).front ();
      rtx &count = XEXP (SET_SRC (single_set (shift)), 1);
      count = GEN_INT (INTVAL (count) - 1);
    } },
  { "other-entry",
    [] {
      edit_usage ([] (rtx x) {
        return SYMBOL_REF_P (x) ? XEXP (DECL_RTL (current_function_decl), 0)
                                : x;
      });
    } },
  { "compressed-callee",
    [] {
      for (tree callee : callees ())
        DECL_ATTRIBUTES (callee) = tree_cons (
            get_identifier ("mips16"), NULL_TREE, DECL_ATTRIBUTES (callee));
    } },
  { "lost-argument",
    [] {
      edit_usage ([] (rtx x) {
        return REG_P (x) && !FUNCTION_ARG_REGNO_P (REGNO (x))
                       && !fixed_regs[REGNO (x)]
                   ? stack_pointer_rtx
                   : x;
      });
    } },
  { "lost-parameter",
    [] {
      DECL_INCOMING_RTL (tree_last (DECL_ARGUMENTS (current_function_decl)))
          = NULL_RTX;
    } },
  { "forgotten-writes", forget_writes },
  { "kept-call-register",
    [] {
      rtx reg = regno_reg_rtx[decode_reg_name ("$25")];
      forget_writes ();
      edit_usage ([&] (rtx x) {
        return rtx_equal_p (x, reg) ? stack_pointer_rtx : x;
      });
      emit_insn_after (gen_rtx_USE (VOIDmode, reg), calls ().front ());
    } },
  { "narrow-note",
    [] {
      for (rtx_insn *insn : float_saves_and_restores ())
        remove_note (insn,
                     find_reg_note (insn, REG_FRAME_RELATED_EXPR, NULL_RTX));
    } },
  { "narrow-save",
    [] {
      for (rtx_insn *insn : float_saves_and_restores ())
        for (rtx *x :
             { &SET_DEST (single_set (insn)), &SET_SRC (single_set (insn)) })
          *x = MEM_P (*x) ? adjust_address_nv (*x, SFmode, 0)
                          : gen_rtx_REG (SFmode, REGNO (*x));
    } },
  { "lost-restore",
    [] {
      disable (epilogue_setting ([] (unsigned regno) {
                 return !fixed_regs[regno]
                        && !crtl->abi->clobbers_full_reg_p (regno);
               }).front ());
    } },
  { "lost-release",
    [] {
      disable (epilogue_setting ([] (unsigned regno) {
                 return regno == STACK_POINTER_REGNUM;
               }).back ());
    } },
  { "late-access",
    [] {
      rtx_insn *load = sets ([] (rtx, rtx from) {
                         return MEM_P (from) && MEM_EXPR (from);
                       }).back ();
      reorder_insns_nobb (load, load, epilogue_setting ([] (unsigned regno) {
                                        return regno == STACK_POINTER_REGNUM;
                                      }).back ());
    } },
  { "lost-table-pointer",
    [] {
      disable (sets ([] (rtx to, rtx from) {
                 return rtx_equal_p (to, pic_offset_table_rtx) && MEM_P (from);
               }).front ());
    } },
  { "late-hazards", [] {} },
  { "lost-frame-note", [] { remove_insn (unwind_notes ().front ()); } },
  { "lost-save-note", [] { remove_insn (unwind_notes ().at (1)); } },
  { "early-note",
    [] {
      rtx_insn *note = unwind_notes ().front ();
      reorder_insns_nobb (note, note, PREV_INSN (prev_real_insn (note)));
    } },
};

class planting_pass final : public rtl_opt_pass
{
public:
  planting_pass (const char *name, void (*plant) ())
      : rtl_opt_pass (
          { RTL_PASS, name, OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0 }, g),
        m_plant (plant)
  {
  }

  bool
  gate (function *) override
  {
    return id_equal (DECL_NAME (current_function_decl), "f");
  }

  unsigned
  execute (function *) override
  {
    m_plant ();
    return 0;
  }

private:
  void (*m_plant) ();
};

} // namespace

__attribute__ ((visibility ("default"))) int plugin_is_GPL_compatible;

__attribute__ ((visibility ("default"))) int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *)
{
  std::string fault = plugin->argv[0].key;
  const char *after = plugin->argv[0].value;
  register_pass_info position
      = { new planting_pass (fault == "late-hazards" ? "mach2" : "*plant",
                             faults.at (fault)),
          after, 1, PASS_POS_INSERT_AFTER };
  register_callback (plugin->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr,
                     &position);
  return 0;
}
