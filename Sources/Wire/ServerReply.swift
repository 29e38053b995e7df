/// What a `Server` answers. The body is asked for a piece at a time, so that many replies can share one.
package struct ServerReply: Sendable {
  package let status: Int
  package var headers: [String: String]
  package let length: Int
  /// Nil once the body has been withdrawn, which ends the connection.
  package let piece: @Sendable (Range<Int>) -> [UInt8]?

  package init(status: Int, headers: [String: String], length: Int, piece: @escaping @Sendable (Range<Int>) -> [UInt8]?)
  {
    self.status = status
    self.headers = headers
    self.length = length
    self.piece = piece
  }

  package init(_ response: HTTPResponse) {
    self.init(status: response.status, headers: response.headers, length: response.body.count) {
      Array(response.body[$0])
    }
  }

  var head: [UInt8] {
    let headers = headers.merging(["content-length": String(length)]) { $1 }
    let statusLine = "HTTP/1.1 \(status) \(status == 200 ? "OK" : "Refused")\r\n"
    return Array((statusLine + headers.map { "\($0): \($1)\r\n" }.sorted().joined() + "\r\n").utf8)
  }
}
