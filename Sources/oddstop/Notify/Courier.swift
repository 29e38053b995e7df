import OddsCore
import Platform
import Wire

/// Takes a line to the user, within a few seconds or not at all.
protocol Courier: Sendable {
  /// Returns what went wrong, if anything did.
  func deliver(_ line: String) async -> String?
}

struct DesktopCourier: Courier {
  static let program = "notify-send"

  /// The body of a notification is markup, and notify-send reads backslashes in it as C does.
  private static let escapes: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "\\\\"]

  func deliver(_ line: String) async -> String? {
    let body = line.unicodeScalars.map { Self.escapes[$0] ?? String($0) }.joined()
    let failure = await offloaded {
      runProgram([Self.program, "--app-name=oddstop", "--", "oddstop", body], seconds: 3)
    }
    return failure.map { "\(Self.program) \($0)" }
  }
}

struct WebCourier: Courier {
  private let address: Address
  private let client: HTTPClient

  init(_ address: Address, caFile: String?) {
    var settings = ClientSettings()
    settings.headers["User-Agent"] = "oddstop/\(programVersion)"
    settings.postedType = "text/plain; charset=utf-8"
    settings.followsRedirects = false
    settings.caFile = caFile
    settings.seconds = 5
    settings.replyLimit = 1 << 20
    self.address = address
    client = HTTPClient(settings: settings)
  }

  func deliver(_ line: String) async -> String? {
    do {
      let status = try await client.fetch(address, posting: line).status
      let hint = (300..<400).contains(status) ? ", and redirects are not followed" : ""
      return (200..<300).contains(status) ? nil : "the server answered \(status)\(hint)"
    } catch {
      // The complaint about a certificate may name the host.
      return Secrets([address.host]).hidden(in: error.reason)
    }
  }
}
