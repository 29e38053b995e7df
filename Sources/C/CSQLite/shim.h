#include <sqlite3.h>

#include "../on_demand.h"

// The same for all of SQLite 3.
enum { sqlite3_soversion = 0 };

#define SQLITE_FUNCTIONS(F, p) \
  F(p, bind_double) \
  F(p, bind_int64) \
  F(p, bind_null) \
  F(p, bind_text) \
  F(p, busy_timeout) \
  F(p, close) \
  F(p, column_bytes) \
  F(p, column_double) \
  F(p, column_int64) \
  F(p, column_text) \
  F(p, column_type) \
  F(p, errstr) \
  F(p, finalize) \
  F(p, last_insert_rowid) \
  F(p, open_v2) \
  F(p, prepare_v2) \
  F(p, reset) \
  F(p, step)

ON_DEMAND(sqlite3_, SQLITE_FUNCTIONS)
