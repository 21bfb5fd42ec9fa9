/* A plugin for tests only.  It plants one fault, which "verify" must find.

     -fplugin-arg-planter-FAULT=PASS

   plants FAULT just after the pass called PASS.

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
      rtx_insn *branch = all ([] (rtx_insn *insn) {
                           return JUMP_P (insn) && any_condjump_p (insn);
                         }).front ();
      rtx condition = XEXP (SET_SRC (pc_set (branch)), 0);
      PUT_CODE (condition, reverse_condition (GET_CODE (condition)));
    } },
  { "annulled-slot",
    [] {
      for (rtx_insn *branch : all ([] (rtx_insn *insn) {
             return JUMP_P (insn) && any_condjump_p (insn);
           }))
        INSN_ANNULLED_BRANCH_P (branch) ^= 1;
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
  { "lost-table-pointer",
    [] {
      disable (sets ([] (rtx to, rtx from) {
                 return rtx_equal_p (to, pic_offset_table_rtx) && MEM_P (from);
               }).front ());
    } },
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
  explicit planting_pass (void (*plant) ())
      : rtl_opt_pass (
          { RTL_PASS, "*plant", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0 }, g),
        m_plant (plant)
  {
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
  register_pass_info position
      = { new planting_pass (faults.at (plugin->argv[0].key)),
          plugin->argv[0].value, 1, PASS_POS_INSERT_AFTER };
  register_callback (plugin->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr,
                     &position);
  return 0;
}
