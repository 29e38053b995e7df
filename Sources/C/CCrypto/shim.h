#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>

#include "../on_demand.h"

enum { crypto_soversion = OPENSSL_SHLIB_VERSION };

// Its functions have no prefix in common.
#define CRYPTO_FUNCTIONS(F, p) \
  F(, BIO_free) \
  F(, BIO_new_mem_buf) \
  F(, ERR_clear_error) \
  F(, EVP_DigestSign) \
  F(, EVP_DigestSignInit) \
  F(, EVP_MD_CTX_free) \
  F(, EVP_MD_CTX_new) \
  F(, EVP_PKEY_CTX_set_rsa_padding) \
  F(, EVP_PKEY_CTX_set_rsa_pss_saltlen) \
  F(, EVP_PKEY_free) \
  F(, EVP_PKEY_get_base_id) \
  F(, EVP_PKEY_get_size) \
  F(, EVP_sha256) \
  F(, PEM_read_bio_PrivateKey)

ON_DEMAND(crypto_, CRYPTO_FUNCTIONS)
