import CCrypto
import CCurl
import CWebSockets
import Platform

typealias Crypto = SharedLibrary<crypto_functions>
typealias Curl = SharedLibrary<curl_functions>
typealias LWS = SharedLibrary<lws_functions>

extension Crypto {
  static let loaded = load(
    "libcrypto", soversion: crypto_soversion, symbols: crypto_symbols(), for: "signing with a key",
    shippedWith: "libssl")
}

extension Curl {
  static let loaded = load("libcurl", soversion: curl_soversion, symbols: curl_symbols(), for: "URLs and HTTP")
}

extension LWS {
  static let loaded = load(
    "libwebsockets", soversion: lws_soversion, symbols: lws_symbols(), for: "WebSockets and `oddstop serve`")
}
