import OddsModel
import Platform
import TerminalKit

/// Questions on standard output, and their answers from standard input.
struct Interview {
  private static let longestAnswer = 4096

  private var unread: [UInt8] = []

  func tell(_ paragraph: String) throws(Stop) { try output(("\n" + Text.wrapping(paragraph, to: 78).printed).utf8) }

  /// Asks again for as long as the answer is a mistake. An empty one is `usual`.
  mutating func ask<Answer>(
    _ question: String, usual: String = "", isSecret: Bool = false, reading read: (String) throws(Mistake) -> Answer
  ) throws(Stop) -> Answer {
    while true {
      let typed = try File.standardInput.echoing(!isSecret) { () throws(Stop) in
        try output("\(question)\(usual.isEmpty ? "" : " [\(usual)]"): ".utf8)
        return try nextLine()
      }
      if isSecret || !File.standardInput.isTerminal { try output("\n".utf8) }
      do { return try read(typed.isEmpty ? usual : typed) } catch { try tell(error.description) }
    }
  }

  private mutating func nextLine() throws(Stop) -> String {
    while !unread.contains(10) {
      guard !unread.contains(File.interruptKey) else { throw .failed("setup was stopped; nothing was written") }
      let more = (try? File.standardInput.read(upTo: Self.longestAnswer)) ?? []
      guard unread.count < Self.longestAnswer else { throw .usage("that answer is too long; nothing was written") }
      guard !more.isEmpty || !unread.isEmpty else { throw .usage("the answers ended early; nothing was written") }
      unread += more.isEmpty ? [10] : more
    }
    let line = unread.prefix { $0 != 10 }
    unread.removeFirst(line.count + 1)
    return String(decoding: line, as: UTF8.self).trimmed
  }
}
