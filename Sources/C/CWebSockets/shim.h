// The macros that Swift does not import.
#include <libwebsockets.h>

static const int lws_padding = LWS_PRE;
static const uint64_t lws_client_options = LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
static const uint64_t lws_server_options = LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND | LWS_SERVER_OPTION_VALIDATE_UTF8;
static const uint64_t lws_without_default_authorities = LWS_SERVER_OPTION_DISABLE_OS_CA_CERTS;
static const uint64_t lws_without_ipv6 = LWS_SERVER_OPTION_DISABLE_IPV6;
