// The system's zone data, by cctz. The C library reads only the zone of TZ, which all threads share.
#pragma once
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

int zones_has(const char *region);

/// Seconds east of UTC at `second`, in a region such as "Europe/London".
int zones_offset(const char *region, int64_t second);

#ifdef __cplusplus
}
#endif
