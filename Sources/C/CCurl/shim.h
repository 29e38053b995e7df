// Swift cannot call variadic functions.
#include <curl/curl.h>

static const long curl_http_1_1 = CURL_HTTP_VERSION_1_1;

/// The file of the system's certificate authorities; null where libcurl was built to know none.
static inline const char *curl_system_authorities(void) { return curl_version_info(CURLVERSION_NOW)->cainfo; }

static inline void curl_multi_set_number(CURLM *multi, CURLMoption option, long value) { curl_multi_setopt(multi, option, value); }
static inline void curl_set_number(CURL *handle, CURLoption option, long value) { curl_easy_setopt(handle, option, value); }
static inline void curl_set_text(CURL *handle, CURLoption option, const char *value) { curl_easy_setopt(handle, option, value); }
static inline void curl_set_pointer(CURL *handle, CURLoption option, void *value) { curl_easy_setopt(handle, option, value); }
static inline void curl_set_callback(CURL *handle, CURLoption option, curl_write_callback value) {
  curl_easy_setopt(handle, option, value);
}
static inline long curl_get_number(CURL *handle, CURLINFO info) {
  long value = 0;
  curl_easy_getinfo(handle, info, &value);
  return value;
}
