import OddsFeeds
import OddsModel
import Platform
import Upstreams
import Wire

/// Takes a line to the user, within a few seconds or not at all.
protocol Courier: Sendable {
  /// Its lines count towards the `DailyBudget`.
  var hasDailyLimit: Bool { get }

  /// Returns what went wrong, if anything did.
  func deliver(_ line: String) async -> Failure?
}

struct DesktopCourier: Courier {
  static let program = "notify-send"

  /// The body of a notification is markup, and notify-send reads backslashes in it as C does.
  private static let escapes: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "\\\\"]

  let hasDailyLimit = false

  func deliver(_ line: String) async -> Failure? {
    let body = line.unicodeScalars.map { Self.escapes[$0] ?? String($0) }.joined()
    let failure = await offloaded {
      runProgram([Self.program, "--app-name=oddstop", "--", "oddstop", body], seconds: 3)
    }
    return failure.map { Failure("\(Self.program) \($0)") }
  }
}

struct WebCourier: Courier {
  let hasDailyLimit = true

  private let address: Address
  private let client: HTTPClient
  private let clock: any TimeSource

  init(_ address: Address, caFile: String?, clock: any TimeSource) {
    var settings = ClientSettings()
    settings.headers["User-Agent"] = "oddstop/\(programVersion)"
    settings.postedType = "text/plain; charset=utf-8"
    settings.followsRedirects = false
    settings.caFile = caFile
    settings.seconds = 5
    settings.replyLimit = 1 << 20
    self.address = address
    self.clock = clock
    client = HTTPClient(settings: settings)
  }

  func deliver(_ line: String) async -> Failure? {
    do {
      let response = try await client.fetch(address, posting: line)
      let status = response.status
      guard !(200..<300).contains(status) else { return nil }
      let hint = (300..<400).contains(status) ? ", and redirects are not followed" : ""
      let mayPass = status >= 500 || status == 408 || status == 429
      return Failure(
        "the server answered \(status)\(hint)", isFinal: !mayPass, retryAfter: response.retryAfter(now: clock.wall))
    } catch {
      // The complaint about a certificate may name the host.
      return Failure(Secrets([address.host]).hidden(in: error.reason))
    }
  }
}
