import CCurl
import CWebSockets
import Platform

typealias Curl = SharedLibrary<curl_functions>
typealias LWS = SharedLibrary<lws_functions>

extension Curl {
  static let loaded = load("libcurl", soversion: curl_soversion, symbols: curl_symbols(), for: "URLs and HTTP")
}

extension LWS {
  static let loaded = load(
    "libwebsockets", soversion: lws_soversion, symbols: lws_symbols(), for: "WebSockets and `oddstop serve`")
}
