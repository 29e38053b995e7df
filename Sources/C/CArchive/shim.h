#include <archive.h>
#include <archive_entry.h>

#include "../on_demand.h"

#if ARCHIVE_VERSION_NUMBER / 1000000 == 3
enum { archive_soversion = 13 };
#else
#error "the soname of this libarchive is not known"
#endif

#define ARCHIVE_FUNCTIONS(F, p) \
  F(p, entry_filetype) \
  F(p, entry_pathname) \
  F(p, error_string) \
  F(p, format) \
  F(p, read_data) \
  F(p, read_free) \
  F(p, read_new) \
  F(p, read_next_header) \
  F(p, read_open) \
  F(p, read_support_filter_bzip2) \
  F(p, read_support_filter_gzip) \
  F(p, read_support_filter_xz) \
  F(p, read_support_filter_zstd) \
  F(p, read_support_format_empty) \
  F(p, read_support_format_raw) \
  F(p, read_support_format_tar) \
  F(p, read_support_format_zip_streamable)

ON_DEMAND(archive_, ARCHIVE_FUNCTIONS)
