import OddsFormats
import Wire

/// Decides who may read a relay.
struct RelayGate {
  let token: String?

  func refusal(of request: ServerRequest) -> HTTPResponse? {
    // Any web page can aim a socket at this machine, and a name that it controls can be made to point here.
    if let origin = request.origin, Address(origin)?.authority != request.host {
      return .error(403, "cross-origin requests are refused")
    }
    guard let token else {
      let isLocal = request.host.map { Address("http://" + $0)?.isLoopback == true } ?? true
      return isLocal ? nil : .error(403, "without a token, only a loopback name is answered")
    }
    let words = (request.authorization ?? "").split(separator: " ", maxSplits: 1)
    if words.count == 2, words[0].lowercased() == "bearer", Self.isSame(Array(words[1].utf8), as: Array(token.utf8)) {
      return nil
    }
    var refusal = HTTPResponse.error(401, "send the token as Authorization: Bearer TOKEN")
    refusal.headers["www-authenticate"] = "Bearer"
    return refusal
  }

  /// Takes the same time wherever the two differ.
  @inline(never) private static func isSame(_ given: [UInt8], as secret: [UInt8]) -> Bool {
    var difference = given.count ^ secret.count
    for index in given.indices { difference |= Int(given[index] ^ secret[index % secret.count]) }
    return difference == 0
  }
}

extension HTTPResponse {
  static let jsonHeaders = ["content-type": "application/json", "cache-control": "no-store"]

  static func error(_ status: Int, _ reason: String) -> HTTPResponse {
    var response = HTTPResponse(
      status: status, headers: jsonHeaders, body: JSONWriter.line { $0.write("error", reason) })
    if status == 503 { response.headers["retry-after"] = "1" }
    return response
  }
}
