/* The o32 conventions for position-independent code.

   A function finds $gp from its own address in $25 (".cpload"), saves it in
   its frame (".cprestore"), and reloads it after each call, since the callee
   may return with another module's value.  All the functions of one object
   file share one value, even in a link with several GOTs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/target/pic.h"
#include "tailor/target/machine.h"
#include "tailor/target/mips-pic.h"

#include "insn-codes.h"

namespace tailor
{

#ifdef TAILOR_MIPS

namespace
{

/* How far a branch reaches.  */
constexpr long branch_range = 128 * 1024 - 16;

struct function_record
{
  callee_facts facts;
  std::string label;
  bool sets_up_late = false;
  /* Where it was written: a section, and a bound on the bytes before it.  */
  std::optional<std::string> section;
  long start = 0;
};

/* By DECL_UID.  */
std::map<unsigned, function_record> records;
/* A bound on the bytes written to each section so far.  */
std::map<std::string, long> section_sizes;

function_record &
record_of (tree decl)
{
  auto [entry, is_new] = records.try_emplace (DECL_UID (decl));
  if (is_new)
    entry->second.label = "*" + std::string (LOCAL_LABEL_PREFIX) + "Lentry"
                          + std::to_string (records.size ());
  return entry->second;
}

const function_record *
find_record (tree decl)
{
  auto found = records.find (DECL_UID (decl));
  return found == records.end () ? nullptr : &found->second;
}

std::string
current_section ()
{
  section *text = function_section (current_function_decl);
  return SECTION_STYLE (text) == SECTION_NAMED ? text->named.name : ".text";
}

rtx
gp ()
{
  return gen_rtx_REG (Pmode, GLOBAL_POINTER_REGNUM);
}
rtx
t9 ()
{
  return gen_rtx_REG (Pmode, PIC_FUNCTION_ADDR_REGNUM);
}

rtx
gp_slot ()
{
  rtx base = frame_pointer_needed ? hard_frame_pointer_rtx : stack_pointer_rtx;
  return gen_frame_mem (
      Pmode, plus_constant (Pmode, base, cfun->machine->frame.args_size));
}

/* The link of CALL's usage list that names its direct callee, or null.  */
rtx *
callee_link (const rtx_insn *call)
{
  if (!CALL_P (call))
    return nullptr;
  for (rtx *link = &CALL_INSN_FUNCTION_USAGE (const_cast<rtx_insn *> (call));
       *link; link = &XEXP (*link, 1))
    if (GET_CODE (XEXP (*link, 0)) == USE
        && SYMBOL_REF_P (XEXP (XEXP (*link, 0), 0)))
      return link;
  return nullptr;
}

void
add_gp_use (rtx_insn *call)
{
  if (!find_reg_fusage (call, USE, gp ()))
    use_reg (&CALL_INSN_FUNCTION_USAGE (call), pic_offset_table_rtx);
  df_insn_rescan (call);
}

bool
has_code (const rtx_insn *insn, std::initializer_list<insn_code> codes)
{
  return NONJUMP_INSN_P (insn)
         && std::count (codes.begin (), codes.end (),
                        recog_memoized (const_cast<rtx_insn *> (insn)));
}

std::vector<rtx_insn *>
insns_where (const std::function<bool (rtx_insn *)> &test)
{
  std::vector<rtx_insn *> found;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn) && test (insn))
      found.push_back (insn);
  return found;
}

std::vector<rtx_insn *>
gp_saves ()
{
  return insns_where ([] (rtx_insn *insn) {
    return has_code (insn,
                     { CODE_FOR_cprestore_si, CODE_FOR_use_cprestore_si });
  });
}

/* Whether INSN is an asm with instructions, which may use $gp or call.  */
bool
is_opaque_asm (rtx_insn *insn)
{
  rtx body = PATTERN (insn);
  if (rtx operands = extract_asm_operands (body))
    return *ASM_OPERANDS_TEMPLATE (operands);
  return GET_CODE (body) == ASM_INPUT
         || (GET_CODE (body) == PARALLEL
             && GET_CODE (XVECEXP (body, 0, 0)) == ASM_INPUT);
}

/* Emit ".cpload" for any place at which $25 still holds the function's
   address.  _gp_disp is $gp's distance from the "lui", so add the "lui"'s
   from the start.  The linker wants the first two insns side by side, which
   only an asm can ensure.  */
void
emit_late_cpload ()
{
  function_record &self = record_of (current_function_decl);
  self.sets_up_late = true;
  self.facts.has_local_entry = false;
  std::string distance = "(_gp_disp+(1b-" + self.label.substr (1) + "))";
  std::string text = "1:\tlui\t%0,%%hi" + distance + "\n\taddiu\t%0,%0,%%lo"
                     + distance + "\n\taddu\t%0,%0,%1";
  rtx operands = gen_rtx_ASM_OPERANDS (
      Pmode, ggc_strdup (text.c_str ()), "=&d", 0, gen_rtvec (1, t9 ()),
      gen_rtvec (1, gen_rtx_ASM_INPUT_loc (Pmode, "d", UNKNOWN_LOCATION)),
      rtvec_alloc (0), UNKNOWN_LOCATION);
  emit_insn (gen_rtx_SET (pic_offset_table_rtx, operands));
}

class o32_abi final : public pic_abi
{
public:
  callee_facts
  facts (tree callee) override
  {
    function_record &record = record_of (callee);
    if (!record.section && can_have_local_entry (callee))
      {
        record.facts.has_local_entry = true;
        m_promised.insert (DECL_UID (callee));
      }
    callee_facts known = record.facts;
    known.has_local_entry &= branches_to_calls ();
    return known;
  }

  void
  offer_local_entry () override
  {
    record_of (current_function_decl).facts.has_local_entry
        |= can_have_local_entry (current_function_decl);
  }

  void
  call_directly (rtx_insn *call, tree callee) override
  {
    emit_insn_before (gen_rtx_CLOBBER (VOIDmode, t9 ()), call);
    /* A result in two registers repeats the call.  */
    subrtx_var_iterator::array_type array;
    FOR_EACH_SUBRTX_VAR (part, array, PATTERN (call), NONCONST)
      if (GET_CODE (*part) == CALL)
        XEXP (XEXP (*part, 0), 0) = t9 ();
    rtx &usage = CALL_INSN_FUNCTION_USAGE (call);
    usage = gen_rtx_EXPR_LIST (
        VOIDmode, gen_rtx_USE (VOIDmode, XEXP (DECL_RTL (callee), 0)), usage);
    /* It may yet turn out to be far, and then it needs $25.  */
    clobber_reg (&usage, t9 ());
    if (record_of (callee).facts.needs_base)
      add_gp_use (call);
    df_insn_rescan (call);
  }

  tree
  direct_callee (const rtx_insn *call) const override
  {
    rtx *link = callee_link (call);
    return link ? SYMBOL_REF_DECL (XEXP (XEXP (*link, 0), 0)) : NULL_TREE;
  }

  bool
  within_reach (tree callee, long bytes) const override
  {
    if (callee == current_function_decl)
      return bytes < branch_range && !crtl->has_bb_partition;
    const function_record *record = find_record (callee);
    return record && record->section == current_section ()
           && flag_toplevel_reorder && !crtl->has_bb_partition
           && section_sizes[*record->section] - record->start + padding ()
                      + bytes
                  < branch_range;
  }

  void
  call_from_afar (rtx_insn *call) override
  {
    rtx entry = gen_rtx_SYMBOL_REF (
        Pmode, ggc_strdup (record_of (direct_callee (call)).label.c_str ()));
    SYMBOL_REF_FLAGS (entry) = SYMBOL_FLAG_LOCAL | SYMBOL_FLAG_FUNCTION;
    rtx *link = callee_link (call);
    *link = XEXP (*link, 1);
    df_insn_rescan (call);

    start_sequence ();
    emit_insn (gen_rtx_SET (
        t9 (), mips_got_load (NULL_RTX, entry, SYMBOL_GOTOFF_PAGE)));
    /* With this note the linker is told that it may use a branch.  */
    add_reg_note (
        emit_insn (gen_rtx_SET (t9 (), gen_rtx_LO_SUM (Pmode, t9 (), entry))),
        REG_EQUAL, entry);
    rtx_insn *load = get_insns ();
    end_sequence ();
    emit_insn_before (load, call);
  }

  const char *
  base_is_pinned (long bytes) const override
  {
    if (bytes >= branch_range)
      return "a long branch may need $gp";
    if (crtl->profile || crtl->has_bb_partition)
      return "the function is profiled or split";
    if (!SMALL_OPERAND (cfun->machine->frame.args_size))
      return "the $gp slot is too far";
    return insns_where (is_opaque_asm).empty () ? nullptr
                                                : "an asm may use $gp";
  }

  bool
  expose_base () override
  {
    split_all_insns ();
    return mips_must_initialize_gp_p () && mips_cfun_has_cprestore_slot_p ();
  }

  bool
  uses_base (rtx_insn *insn) const override
  {
    return reg_referenced_p (gp (), PATTERN (insn))
           || (CALL_P (insn) && find_reg_fusage (insn, USE, gp ()))
           || (recog_memoized (insn) >= 0 && get_attr_got (insn) != GOT_UNSET);
  }

  bool
  restores_base (const rtx_insn *insn) const override
  {
    rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : NULL_RTX;
    return set && rtx_equal_p (SET_DEST (set), gp ()) && MEM_P (SET_SRC (set))
           && rtx_equal_p (SET_SRC (set), gp_slot ());
  }

  void
  restore_base_after (rtx_insn *insn) override
  {
    emit_insn_after (gen_rtx_SET (pic_offset_table_rtx, gp_slot ()), insn);
  }

  /* The pattern of a call always clobbers $gp.  A use keeps the old value
     alive up to the call, and nothing else ever writes the register.  */
  void
  keep_base_across (rtx_insn *call) override
  {
    add_gp_use (call);
  }

  void
  keep_base_on_return () override
  {
    record_of (current_function_decl).facts.keeps_base = true;
    for (rtx_insn *insn : insns_where ([] (rtx_insn *i) {
           return GET_CODE (PATTERN (i)) == CLOBBER
                  && rtx_equal_p (XEXP (PATTERN (i), 0), gp ());
         }))
      delete_insn (insn);
  }

  void
  drop_base_save () override
  {
    for (rtx_insn *insn : gp_saves ())
      delete_insn (insn);
  }

  std::vector<lazy_setup>
  lazy_setups () override
  {
    std::vector<lazy_setup> setups;
    if (std::vector<rtx_insn *> saves = gp_saves (); !saves.empty ())
      setups.push_back (
          { "the save of $gp", 1, true, saves,
            [this] (rtx_insn *insn) { return restores_base (insn); },
            [this] (rtx_insn *insn) {
              tree callee = direct_callee (insn);
              return CALL_P (insn)
                     && !(callee && record_of (callee).facts.keeps_base);
            },
            [] {
              emit_insn (gen_rtx_SET (gp_slot (), pic_offset_table_rtx));
            } });
    if (!mips_must_initialize_gp_p ())
      return setups;

    auto uses = [this] (rtx_insn *insn) {
      return uses_base (insn) && !has_code (insn, { CODE_FOR_cprestore_si });
    };
    if (mips_current_loadgp_style () == LOADGP_ABSOLUTE)
      {
        /* Two insns that use no other register.  */
        std::vector<rtx_insn *> insns = insns_where ([this] (rtx_insn *insn) {
          return single_set (insn) && !CALL_P (insn) && !restores_base (insn)
                 && rtx_equal_p (SET_DEST (single_set (insn)), gp ());
        });
        if (insns.size () == 2)
          setups.push_back ({ "the set-up of $gp", 2, false, insns, uses,
                              [] (rtx_insn *) { return false; },
                              [insns] {
                                for (rtx_insn *insn : insns)
                                  emit_insn (copy_rtx (PATTERN (insn)));
                              } });
      }
    else if (may_set_up_late ())
      setups.push_back (
          { "the set-up of $gp",
            3,
            false,
            {},
            uses,
            [] (rtx_insn *insn) {
              return CALL_P (insn) || reg_set_p (t9 (), insn);
            },
            emit_late_cpload,
            record_of (current_function_decl).facts.has_local_entry ? 1.2
                                                                    : 0.3 });
    return setups;
  }

  /* A bound on the bytes that alignment and the like add to a function.  */
  static long
  padding ()
  {
    return 32 + DECL_ALIGN_UNIT (current_function_decl)
           + (1L << align_functions.levels[0].log)
           + 4L * crtl->patch_area_size;
  }

private:
  static bool
  branches_to_calls ()
  {
    return !TARGET_ABSOLUTE_ABICALLS && TARGET_CB_NEVER && !TARGET_MICROMIPS
           && !TARGET_LONG_CALLS;
  }

  static bool
  can_have_local_entry (tree decl)
  {
    for (const char *name :
         { "mips16", "micromips", "naked", "long_call", "far" })
      if (lookup_attribute (name, DECL_ATTRIBUTES (decl))
          || lookup_attribute (name, TYPE_ATTRIBUTES (TREE_TYPE (decl))))
        return false;
    return branches_to_calls () && !mips_base_compression_flags
           && !TARGET_FLIP_MIPS16;
  }

  /* A function that sets $gp up late needs $25, so it has no local entry.
     That is a loss unless strangers call it.  */
  bool
  may_set_up_late () const
  {
    cgraph_node *self = cgraph_node::get (current_function_decl);
    return !TARGET_MICROMIPS
           && !m_promised.count (DECL_UID (current_function_decl))
           && (!record_of (current_function_decl).facts.has_local_entry
               || self->externally_visible);
  }

  /* The functions whose local entry has been used before they were
     compiled.  */
  std::set<unsigned> m_promised;
};

} // namespace

pic_abi *
pic ()
{
  static o32_abi o32;
  bool suits = mips_abi == ABI_32 && TARGET_ABICALLS_PIC2
               && TARGET_EXPLICIT_RELOCS && !TARGET_MIPS16;
  return suits ? &o32 : nullptr;
}

const char *
mips_local_entry_label ()
{
  const function_record *self = find_record (current_function_decl);
  return self && self->facts.has_local_entry ? self->label.c_str () : nullptr;
}

const char *
mips_late_setup_label ()
{
  const function_record *self = find_record (current_function_decl);
  return self && self->sets_up_late ? self->label.c_str () : nullptr;
}

const char *
mips_direct_call_label (const rtx_insn *insn)
{
  rtx *link = callee_link (insn);
  return link ? record_of (SYMBOL_REF_DECL (XEXP (XEXP (*link, 0), 0)))
                    .label.c_str ()
              : nullptr;
}

void
mips_function_written ()
{
  long bytes = 0;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    bytes += NONDEBUG_INSN_P (insn) || JUMP_TABLE_DATA_P (insn)
                 ? get_attr_length (insn)
             : LABEL_P (insn)
                 ? (1L << label_to_alignment (insn).levels[0].log) - 1
                 : 0;

  function_record &self = record_of (current_function_decl);
  self.facts.needs_base = mips_must_initialize_gp_p ();
  self.section = current_section ();
  long &size = section_sizes[*self.section];
  self.start = size;
  /* Outside ".set noreorder" the assembler may add nops.  */
  size += o32_abi::padding ()
          + (cfun->machine->all_noreorder_p ? bytes : bytes + bytes / 4);
}

#else

pic_abi *
pic ()
{
  return nullptr;
}

#endif

} // namespace tailor
