/* Reads an executable through libelf.  Code and exported names come from
   the segments, since the files on a router often have no sections.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "executable.h"
#include "files.h"
#include "mips16.h"

#include <gelf.h>

namespace tailor
{

namespace
{

/* What elf.h does not name.  */
constexpr uint32_t micromips_flag = 0x02000000;
constexpr uint32_t mips16_flag = 0x04000000;
constexpr uint32_t first_release_6_arch = 0x90000000;
constexpr unsigned mips16_symbol = 0xf0;

/* The string at OFFSET in TABLE, or an empty one.  */
std::string
string_at (std::string_view table, uint64_t offset)
{
  table.remove_prefix (std::min<uint64_t> (offset, table.size ()));
  return std::string (table.substr (0, table.find ('\0')));
}

void
add_functions (std::map<uint64_t, symbol> &functions, Elf_Data *symbols,
               std::string_view names, abi convention)
{
  GElf_Sym entry;
  for (int i = 0; gelf_getsym (symbols, i, &entry); i++)
    {
      if (GELF_ST_TYPE (entry.st_info) != STT_FUNC || entry.st_size == 0
          || entry.st_shndx == SHN_UNDEF)
        continue;
      /* The linker leaves a hidden MIPS16 function only its odd address.  */
      symbol found = { string_at (names, entry.st_name),
                       entry.st_value & ~1ULL, entry.st_size,
                       (entry.st_other & mips16_symbol) == mips16_symbol
                           || is_mips16 (entry.st_value) };
      if (!is_mips (convention))
        found = { found.name, entry.st_value, found.size };
      /* Of several aliases, the shortest is the familiar one.  */
      symbol &known = functions[found.address];
      if (known.size == 0 || found.name.size () < known.name.size ())
        known = found;
    }
}

/* The ABI of a file that is not for MIPS, if the meter takes it.  */
std::optional<abi>
other_abi (const GElf_Ehdr &header)
{
  const bool is_wide = header.e_ident[EI_CLASS] == ELFCLASS64;
  if (header.e_ident[EI_DATA] == ELFDATA2MSB)
    return header.e_machine == EM_PPC ? std::optional (abi::powerpc)
                                      : std::nullopt;
  switch (is_wide ? header.e_machine : EM_NONE)
    {
    case EM_RISCV:
      return abi::riscv64;
    case EM_AARCH64:
      return abi::aarch64;
    case EM_X86_64:
      return abi::x86_64;
    default:
      return {};
    }
}

const char *
wrong_kind (processors wanted)
{
  return wanted == processors::mips
             ? "is not a MIPS executable"
             : "is not a MIPS executable, nor one for RV64, AArch64, 32-bit "
               "PowerPC or x86-64";
}

}

executable::executable (const std::string &name, processors wanted)
    : path (name), image (read_file (name))
{
  require (image.rfind (ELFMAG, 0) == 0, wrong_kind (wanted));
  require_bytes (0, EI_NIDENT);
  require_bytes (0, image[EI_CLASS] == ELFCLASS64 ? sizeof (Elf64_Ehdr)
                                                  : sizeof (Elf32_Ehdr));
  std::shared_ptr<Elf> elf = open_elf ();
  read_header (elf.get (), wanted);
  read_segments (elf.get ());
  read_sections (elf.get ());
}

std::shared_ptr<Elf>
executable::open_elf () const
{
  elf_version (EV_CURRENT);
  /* libelf may write to what it is given.  */
  auto scratch = std::make_shared<std::string> (image);
  return { elf_memory (scratch->data (), scratch->size ()),
           [scratch] (Elf *elf) { elf_end (elf); } };
}

void
executable::require (bool condition, const char *complaint) const
{
  if (!condition)
    throw std::runtime_error (path + " " + complaint);
}

void
executable::require_bytes (uint64_t offset, uint64_t size) const
{
  require (size == 0
               || (offset <= image.size () && size <= image.size () - offset),
           "is truncated");
}

void
executable::read_header (Elf *elf, processors wanted)
{
  GElf_Ehdr header;
  require (gelf_getehdr (elf, &header)
               && (header.e_machine == EM_MIPS
                   || (wanted != processors::mips && other_abi (header)))
               && (header.e_type == ET_EXEC || header.e_type == ET_DYN),
           wrong_kind (wanted));
  require_bytes (header.e_phoff, header.e_phnum * header.e_phentsize);
  require_bytes (header.e_shoff, header.e_shnum * header.e_shentsize);
  big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
  is_fixed = header.e_type == ET_EXEC;
  if (std::optional<abi> other = other_abi (header))
    convention = *other;
  else
    read_mips_flags (header.e_flags, header.e_ident[EI_CLASS] == ELFCLASS64);
}

void
executable::read_mips_flags (uint32_t flags, bool is_wide)
{
  require (!(flags & micromips_flag),
           "holds microMIPS code, which cannot be decoded");
  architecture = flags & EF_MIPS_ARCH;
  require (architecture < first_release_6_arch,
           "is release 6 code, which cannot be decoded");
  convention = is_wide ? abi::n64 : flags & EF_MIPS_ABI2 ? abi::n32 : abi::o32;
  has_mips16 = flags & mips16_flag;
}

void
executable::read_segments (Elf *elf)
{
  GElf_Phdr header, dynamic = {};
  for (int i = 0; gelf_getphdr (elf, i, &header); i++)
    {
      require_bytes (header.p_offset, header.p_filesz);
      if (header.p_type == PT_LOAD)
        segments.push_back ({ header.p_vaddr, header.p_memsz, header.p_offset,
                              header.p_filesz, bool (header.p_flags & PF_X) });
      else if (header.p_type == PT_INTERP)
        interpreter = string_at (image, interpreter_offset = header.p_offset);
      else if (header.p_type == PT_DYNAMIC)
        dynamic = header;
    }
  require (!segments.empty (), "has nothing to load");
  if (dynamic.p_filesz)
    read_dynamic (elf, dynamic.p_offset, dynamic.p_filesz);
}

void
executable::read_dynamic (Elf *elf, uint64_t offset, uint64_t size)
{
  std::map<int64_t, uint64_t> tags;
  Elf_Data *entries = elf_getdata_rawchunk (elf, offset, size, ELF_T_DYN);
  GElf_Dyn entry;
  for (int i = 0; gelf_getdyn (entries, i, &entry) && entry.d_tag; i++)
    tags[entry.d_tag] = entry.d_un.d_val;

  std::string_view names = bytes_at (tags[DT_STRTAB]);
  for (int tag : { DT_RPATH, DT_RUNPATH })
    uses_origin |= string_at (names, tags[tag]).find ("ORIGIN") != names.npos;
  std::string_view symbols
      = bytes_at (tags[DT_SYMTAB])
            .substr (0, gelf_fsize (elf, ELF_T_SYM, tags[DT_MIPS_SYMTABNO],
                                    EV_CURRENT));
  if (!symbols.empty ())
    add_functions (functions,
                   elf_getdata_rawchunk (elf, symbols.data () - image.data (),
                                         symbols.size (), ELF_T_SYM),
                   names, convention);
}

void
executable::read_sections (Elf *elf)
{
  for (Elf_Scn *section = nullptr; (section = elf_nextscn (elf, section));)
    {
      GElf_Shdr header;
      if (!gelf_getshdr (section, &header) || header.sh_type == SHT_NOBITS)
        continue;
      require_bytes (header.sh_offset, header.sh_size);
      if (header.sh_type != SHT_SYMTAB)
        continue;
      has_symbol_table = true;
      Elf_Data *names
          = elf_getdata (elf_getscn (elf, header.sh_link), nullptr);
      if (names && names->d_buf)
        add_functions (functions, elf_getdata (section, nullptr),
                       { static_cast<char *> (names->d_buf), names->d_size },
                       convention);
    }
}

/* What the file holds from ADDRESS to the end of its segment.  */
std::string_view
executable::bytes_at (uint64_t address) const
{
  for (const segment &s : segments)
    if (address - s.address < s.file_size)
      return std::string_view (image)
          .substr (s.offset, s.file_size)
          .substr (address - s.address);
  return {};
}

const symbol *
executable::function_at (uint64_t address) const
{
  auto after = functions.upper_bound (address);
  if (after == functions.begin ())
    return nullptr;
  const symbol &function = std::prev (after)->second;
  return address - function.address < function.size ? &function : nullptr;
}

std::optional<uint32_t>
executable::word_at (uint64_t address) const
{
  std::string_view bytes = bytes_at (address & ~1ULL);
  if (!is_mips16 (address) && bytes.size () >= 4)
    return read_word (bytes.data (), big_endian);
  if (is_mips16 (address) && bytes.size () >= 2
      && bytes.size () >= mips16_size (bytes.data (), big_endian))
    return read_mips16 (bytes.data (), big_endian);
  return {};
}

}
