#include <libwebsockets.h>

#include "../on_demand.h"

// Each minor release lays out the structs anew, and takes the next soname: 17 for 4.1, and 19 for 4.3.
#if LWS_LIBRARY_VERSION_MAJOR == 4
enum { lws_soversion = 16 + LWS_LIBRARY_VERSION_MINOR };
#else
#error "the soname of this libwebsockets is not known"
#endif

#define LWS_FUNCTIONS(F, p) \
  F(p, add_http_header_by_name) \
  F(p, callback_on_writable) \
  F(p, cancel_service) \
  F(p, client_connect_via_info) \
  F(p, context_destroy) \
  F(p, context_user) \
  F(p, create_context) \
  F(p, get_context) \
  F(p, get_opaque_user_data) \
  F(p, get_socket_fd) \
  F(p, get_vhost_by_name) \
  F(p, get_vhost_listen_port) \
  F(p, hdr_copy) \
  F(p, hdr_copy_fragment) \
  F(p, hdr_custom_copy) \
  F(p, http_client_http_response) \
  F(p, http_transaction_completed) \
  F(p, is_final_fragment) \
  F(p, remaining_packet_payload) \
  F(p, service) \
  F(p, set_log_level) \
  F(p, set_proxy) \
  F(p, set_timeout) \
  F(p, write)

ON_DEMAND(lws_, LWS_FUNCTIONS)

// The macros that Swift does not import.
static const int lws_padding = LWS_PRE;
static const uint64_t lws_client_options = LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
static const uint64_t lws_server_options = LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND | LWS_SERVER_OPTION_VALIDATE_UTF8;
static const uint64_t lws_without_default_authorities = LWS_SERVER_OPTION_DISABLE_OS_CA_CERTS;
static const uint64_t lws_without_ipv6 = LWS_SERVER_OPTION_DISABLE_IPV6;
