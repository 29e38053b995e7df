import Platform

/// Chooses a socket's proxy from the usual variables by libcurl's rules, which libwebsockets does not follow.
enum Proxy {
  static func chosen(for address: Address) -> Address? {
    let exceptions = environment("no_proxy") ?? environment("NO_PROXY") ?? ""
    guard !isExempt(address.bareHost, by: exceptions) else { return nil }
    let names = (address.isSecure ? ["https_proxy", "HTTPS_PROXY"] : ["http_proxy"]) + ["all_proxy", "ALL_PROXY"]
    return names.compactMap(environment).first.flatMap { Address($0.contains("://") ? $0 : "http://" + $0) }
  }

  /// A name is matched by itself or a domain above it, and a numeric address by itself or a range. Nothing is looked up.
  static func isExempt(_ host: String, by exceptions: String) -> Bool {
    guard exceptions != "*" else { return true }
    let entries = exceptions.split { $0 == "," || $0.isWhitespace }
    if let address = addressBytes(host) { return entries.contains { isWithin(address, range: $0) } }
    let name = dotted(host[...])
    return entries.contains { name.hasSuffix(dotted($0)) }
  }

  /// In lower case, with one dot in front and none behind.
  private static func dotted(_ name: Substring) -> String {
    "." + name.lowercased().split(separator: ".").joined(separator: ".")
  }

  private static func isWithin(_ address: [UInt8], range: Substring) -> Bool {
    let parts = range.split(separator: "/", maxSplits: 1).map(String.init)
    guard let network = parts.first.flatMap(addressBytes), network.count == address.count else { return false }
    // To libcurl, "/0" is the one address and not all of them.
    guard let length = parts.dropFirst().first.flatMap({ Int($0) }), length != 0 else { return address == network }
    guard (1...address.count * 8).contains(length) else { return false }
    return (0..<length).allSatisfy { bit in (address[bit / 8] ^ network[bit / 8]) & (0x80 >> (bit % 8)) == 0 }
  }

  /// Four bytes for IPv4, sixteen for IPv6, and nil for a name.
  private static func addressBytes(_ text: String) -> [UInt8]? {
    var bytes = [UInt8](repeating: 0, count: 16)
    if inet_pton(AF_INET, text, &bytes) == 1 { return Array(bytes.prefix(4)) }
    return inet_pton(AF_INET6, text, &bytes) == 1 ? bytes : nil
  }
}
