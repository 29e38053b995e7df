#include <curl/curl.h>

#include "../on_demand.h"

#if LIBCURL_VERSION_MAJOR == 7 || LIBCURL_VERSION_MAJOR == 8
enum { curl_soversion = 4 };
#else
#error "the soname of this libcurl is not known"
#endif

#define CURL_FUNCTIONS(F, p) \
  F(p, easy_cleanup) \
  F(p, easy_getinfo) \
  F(p, easy_init) \
  F(p, easy_setopt) \
  F(p, easy_strerror) \
  F(p, easy_unescape) \
  F(p, free) \
  F(p, global_init) \
  F(p, multi_add_handle) \
  F(p, multi_cleanup) \
  F(p, multi_info_read) \
  F(p, multi_init) \
  F(p, multi_perform) \
  F(p, multi_poll) \
  F(p, multi_remove_handle) \
  F(p, multi_setopt) \
  F(p, multi_strerror) \
  F(p, multi_wakeup) \
  F(p, slist_append) \
  F(p, slist_free_all) \
  F(p, url) \
  F(p, url_cleanup) \
  F(p, url_get) \
  F(p, url_set) \
  F(p, version) \
  F(p, version_info)

ON_DEMAND(curl_, CURL_FUNCTIONS)

static const long curl_http_1_1 = CURL_HTTP_VERSION_1_1;

#ifndef ON_DEMAND_LINKED
/// The file of the system's certificate authorities; null where libcurl was built to know none.
static inline const char *curl_system_authorities(curl_functions curl) {
  return curl.version_info(CURLVERSION_NOW)->cainfo;
}

// Swift cannot call variadic functions. Their pointers keep the variadic type, so C passes the arguments as they expect.
static inline void curl_multi_set_number(curl_functions curl, CURLM *multi, CURLMoption option, long value) {
  curl.multi_setopt(multi, option, value);
}
static inline void curl_set_number(curl_functions curl, CURL *handle, CURLoption option, long value) {
  curl.easy_setopt(handle, option, value);
}
static inline void curl_set_text(curl_functions curl, CURL *handle, CURLoption option, const char *value) {
  curl.easy_setopt(handle, option, value);
}
static inline void curl_set_pointer(curl_functions curl, CURL *handle, CURLoption option, void *value) {
  curl.easy_setopt(handle, option, value);
}
static inline void curl_set_callback(curl_functions curl, CURL *handle, CURLoption option, curl_write_callback value) {
  curl.easy_setopt(handle, option, value);
}
static inline long curl_get_number(curl_functions curl, CURL *handle, CURLINFO info) {
  long value = 0;
  curl.easy_getinfo(handle, info, &value);
  return value;
}
#endif
