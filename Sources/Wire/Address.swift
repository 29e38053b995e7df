import CCurl
import Platform

/// A URL in parts, as libcurl reads it.
package struct Address: Equatable, Sendable {
  package var scheme: String
  package let host: String
  package let port: Int?
  package var path: String
  package var query: String?
  /// "user:password", still escaped.
  package let credentials: String?

  /// Without libcurl no text is an address, so whoever would blame the text asks this first.
  package static func requireParser() throws(MissingLibrary) { _ = try Curl.loaded.get() }

  package init?(_ text: String) {
    guard let curl = try? Curl.loaded.get() else { return nil }
    let handle = curl.url()
    defer { curl.url_cleanup(handle) }
    func part(_ part: CURLUPart) -> String? {
      var text: UnsafeMutablePointer<CChar>?
      defer { curl.free(text) }
      return curl.url_get(handle, part, &text, 0) == CURLUE_OK ? text.map { String(cString: $0) } : nil
    }
    guard curl.url_set(handle, CURLUPART_URL, text, UInt32(CURLU_NON_SUPPORT_SCHEME)) == CURLUE_OK,
      let scheme = part(CURLUPART_SCHEME), let host = part(CURLUPART_HOST)
    else { return nil }
    self.scheme = scheme
    self.host = host
    port = part(CURLUPART_PORT).flatMap { Int($0) }
    path = part(CURLUPART_PATH) ?? "/"
    query = part(CURLUPART_QUERY)
    credentials = part(CURLUPART_USER).map { "\($0):\(part(CURLUPART_PASSWORD) ?? "")" }
  }

  package var isSecure: Bool { scheme == "https" || scheme == "wss" }
  package var isLoopback: Bool { Self.isLoopback(host) }
  package var authority: String { host + (port.map { ":\($0)" } ?? "") }

  /// The one that the environment names for it.
  package var proxy: Address? { Proxy.chosen(for: self) }

  /// Without the parts that may hold a secret.
  package var shown: String { authority + (path == "/" ? "" : path) }
  package var text: String { "\(scheme)://\(credentials.map { $0 + "@" } ?? "")\(authority)\(target)" }

  /// The parts that may be secret, as a server could repeat them. A short value of the query is taken for none.
  package var secrets: [String] {
    let passwords = [credentials, plainCredentials].map { $0?.drop { $0 != ":" }.dropFirst() }
    let values = (query ?? "").split(separator: "&").map { $0.drop { $0 != "=" }.dropFirst() }
    let texts = passwords.compactMap { $0 } + values.filter { $0.count >= 8 }
    return texts.map(String.init) + [plainCredentials].compactMap { $0.map { Array($0.utf8).base64 } }
  }

  var target: String { path + (query.map { "?" + $0 } ?? "") }

  /// "user:password", as a server expects it.
  var plainCredentials: String? {
    guard let credentials, let curl = try? Curl.loaded.get(), let plain = curl.easy_unescape(nil, credentials, 0, nil)
    else { return nil }
    defer { curl.free(plain) }
    return String(cString: plain)
  }

  /// libcurl sends this by itself; libwebsockets does not.
  var basicAuthorization: String? { plainCredentials.map { "Basic " + Array($0.utf8).base64 } }

  var bareHost: String { host.filter { $0 != "[" && $0 != "]" } }

  package static func isLoopback(_ host: String) -> Bool {
    var address = in_addr()
    return ["localhost", "::1", "[::1]"].contains(host.lowercased())
      || host.hasPrefix("127.") && inet_pton(AF_INET, host, &address) == 1
  }

  /// Every part is escaped, so text from a user or a feed cannot change the request.
  package func appending(_ segments: String..., query items: [(String, String)] = []) -> Address {
    var address = asking(items)
    address.path = (path.hasSuffix("/") ? path : path + "/") + segments.map(Self.escaped).joined(separator: "/")
    return address
  }

  /// With more in its query.
  package func asking(_ items: [(String, String)]) -> Address {
    var address = self
    let pairs = (query.map { [$0] } ?? []) + items.map { "\($0)=\(Self.escaped($1))" }
    address.query = pairs.isEmpty ? nil : pairs.joined(separator: "&")
    return address
  }

  package static func escaped(_ text: String) -> String {
    text.utf8.map { byte in
      let character = Character(Unicode.Scalar(byte))
      let isPlain = character.isASCII && (character.isLetter || character.isNumber) || "-._~,".contains(character)
      return isPlain ? String(character) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
    }.joined()
  }
}
