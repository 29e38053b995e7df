import OddsFormats
import Platform
import Providers
import Wire

/// The replies of a check, as files for a bug report.
struct ReplyFolder {
  private static let reportName = "report.txt"

  let path: String
  private let secrets: Secrets

  /// It is made before any source is asked, so that no credits are spent in vain.
  init(_ path: String, hiding secrets: Secrets) throws(Stop) {
    do { try Paths.makeFolder(path) } catch { throw .failed("\(path): \(error)") }
    guard Paths.kind(of: path) == .directory else { throw .usage("--save-replies: \(path) is no folder") }
    // Replies of two checks would open as one board, with prices that never stood together.
    guard Paths.kind(of: "\(path)/\(Self.reportName)") == nil else {
      throw .usage("--save-replies: \(path) holds an earlier check; name another folder")
    }
    self.path = path
    self.secrets = secrets
  }

  /// The names sort in the order of the replies, in which they must be read. The report says where each came from.
  func save(_ findings: [Finding]) throws(Stop) {
    var report = "oddstop \(programVersion)\n"
    var count = 0
    for finding in findings {
      report += "\n" + finding.text(hiding: secrets)
      let source = secrets.hidden(in: finding.name).split { !$0.isLetter && !$0.isNumber }.joined(separator: "-")
      for (place, response) in finding.replies {
        count += 1
        let name = "\(count.padded(4))-\(source.prefix(60)).\(Self.opensAsFile(response) ? "json" : "txt")"
        try write(response.body, to: name)
        report += "  \(name): HTTP \(response.status) from \(place)\n"
      }
    }
    try write(Array(report.utf8), to: Self.reportName)
  }

  private func write(_ bytes: [UInt8], to name: String) throws(Stop) {
    do { try Paths.replace("\(path)/\(name)", with: secrets.hidden(in: bytes)) } catch {
      throw .failed("\(path)/\(name): \(error)")
    }
  }

  /// An error page among the others would make `oddstop FOLDER/*.json` fail.
  private static func opensAsFile(_ response: HTTPResponse) -> Bool {
    guard (200..<300).contains(response.status) else { return false }
    var options = ReadingOptions()
    options.replies = Provider.all.map(\.replies)
    let decoder = FileDecoder(options: options)
    decoder.open(name: "")
    var decoded = Decoded()
    return [response.body, []].allSatisfy { (try? decoder.feed($0, into: &decoded)) != nil }
  }
}
