// Describes a library that is loaded on first use, by `SharedLibrary` in Swift.
#pragma once

#define ON_DEMAND_MEMBER(prefix, name) __typeof__(prefix##name) *_Nonnull name;
#define ON_DEMAND_SYMBOL(prefix, name) #prefix #name " "
#define ON_DEMAND_ADDRESS(prefix, name) (void *)prefix##name,

#ifdef ON_DEMAND_LINKED
// For .scripts/package, which learns the dependencies from a program that is linked in the ordinary way.
#define ON_DEMAND(prefix, FUNCTIONS) void *const prefix##addresses[] = {FUNCTIONS(ON_DEMAND_ADDRESS, prefix)};
#else
// A table of pointers, typed by the library's own headers, and the names of their symbols in the same order.
#define ON_DEMAND(prefix, FUNCTIONS)                                          \
  typedef struct { FUNCTIONS(ON_DEMAND_MEMBER, prefix) } prefix##functions; \
  static inline const char *_Nonnull prefix##symbols(void) { return FUNCTIONS(ON_DEMAND_SYMBOL, prefix); }
#endif
