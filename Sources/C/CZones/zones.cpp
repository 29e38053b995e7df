#include "CZones.h"

#include <cctz/time_zone.h>

int zones_offset(const char *region, int64_t second) {
  cctz::time_zone zone;
  // Each region's file is read only once.
  cctz::load_time_zone(region, &zone);
  return zone.lookup(cctz::time_point<cctz::seconds>(cctz::seconds(second))).offset;
}

int zones_has(const char *region) {
  cctz::time_zone zone;
  return cctz::load_time_zone(region, &zone);
}
