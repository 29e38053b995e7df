import Wire

/// Takes keys, tokens and passwords out of what a server has sent, which may quote the request.
struct Secrets {
  private let spellings: [String]

  init(_ secrets: [String]) {
    let all = secrets.filter { !$0.isEmpty }.flatMap { [$0, Address.escaped($0)] }.flatMap { text in
      let inJSON = text.replacing("\\", with: "\\\\").replacing("\"", with: "\\\"")
      return [text, inJSON, inJSON.replacing("/", with: "\\/")]
    }
    // One may be part of another.
    spellings = Set(all).sorted { $0.count > $1.count }
  }

  func hidden(in bytes: [UInt8]) -> [UInt8] {
    spellings.reduce(bytes) { $0.replacing($1.utf8, with: "(secret)".utf8) }
  }

  func hidden(in text: String) -> String { String(decoding: hidden(in: Array(text.utf8)), as: UTF8.self) }
}
