import CCrypto
import Platform

/// A private key, which can sign and can do nothing else: no description or copy of it can be had.
///
/// Sound as `@unchecked Sendable`: the key is never changed, and libcrypto lets any thread sign with such a one.
package final class SigningKey: @unchecked Sendable {
  private let crypto: Crypto
  private let key: OpaquePointer

  /// An error says what is wrong with the text, and repeats none of it.
  package init(pem: [UInt8]) throws(WireError) {
    do { crypto = try Crypto.loaded.get() } catch { throw WireError(error.description) }
    let read = pem.withUnsafeBytes { [crypto] text -> OpaquePointer? in
      guard let input = crypto.BIO_new_mem_buf(text.baseAddress, Int32(clamping: text.count)) else { return nil }
      defer { _ = crypto.BIO_free(input) }
      // Without this refusal, it would ask for a passphrase on the terminal.
      return crypto.PEM_read_bio_PrivateKey(input, nil, { _, _, _, _ in -1 }, nil)
    }
    // An error that is left on this thread would be taken for one of TLS.
    crypto.ERR_clear_error()
    guard let read else { throw WireError(Self.fault(of: pem)) }
    key = read
    guard [EVP_PKEY_RSA, EVP_PKEY_ED25519].contains(crypto.EVP_PKEY_get_base_id(key)) else {
      throw WireError("its key is neither RSA nor Ed25519")
    }
  }

  deinit { crypto.EVP_PKEY_free(key) }

  /// By RSA-PSS with SHA-256 and a salt of 32 bytes, or by Ed25519, as the key's type says.
  package func signature(of text: String) throws(WireError) -> [UInt8] {
    let context = crypto.EVP_MD_CTX_new()
    defer {
      crypto.EVP_MD_CTX_free(context)
      crypto.ERR_clear_error()
    }
    let isRSA = crypto.EVP_PKEY_get_base_id(key) == EVP_PKEY_RSA
    var scheme: OpaquePointer?
    var length = Int(crypto.EVP_PKEY_get_size(key))
    var signature = [UInt8](repeating: 0, count: length)
    guard context != nil, crypto.EVP_DigestSignInit(context, &scheme, isRSA ? crypto.EVP_sha256() : nil, nil, key) > 0,
      !isRSA || crypto.EVP_PKEY_CTX_set_rsa_padding(scheme, RSA_PKCS1_PSS_PADDING) > 0,
      !isRSA || crypto.EVP_PKEY_CTX_set_rsa_pss_saltlen(scheme, RSA_PSS_SALTLEN_DIGEST) > 0,
      crypto.EVP_DigestSign(context, &signature, &length, text, text.utf8.count) > 0
    else { throw WireError("the key cannot sign") }
    return Array(signature.prefix(length))
  }

  private static func fault(of pem: [UInt8]) -> String {
    func has(_ words: String) -> Bool { pem.firstRange(of: words.utf8) != nil }
    if has("ENCRYPTED") { return "its key has a passphrase; `openssl pkey -in OLD -out NEW` saves it without one" }
    if has("PUBLIC KEY") { return "it holds the public key, and the private one is needed" }
    if has("OPENSSH") { return "it holds a key for SSH, and the one from the venue is needed" }
    if pem.contains(0) { return "it is not plain text; save the key as PEM, in ASCII or UTF-8" }
    guard has("PRIVATE KEY") else { return "it holds no private key in PEM, with its BEGIN and END lines" }
    return "its key is damaged; keep every line as it was downloaded, with its line breaks"
  }
}
