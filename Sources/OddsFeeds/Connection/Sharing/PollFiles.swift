import OddsModel
import Platform
import Upstreams

/// The files in the cache folder through which one request's polls are shared.
package struct PollFiles: Sendable {
  private static let prefix = "poll-"
  /// It is part of each name, so oddstops of different versions leave each other's files alone.
  private static let version = 1
  private static let keptFor = Interval.hours(48)

  /// The latest whole poll.
  let latest: SharedFile
  /// The alternates and props that were bought lately.
  let purchases: SharedFile?
  let credits: SharedFile?
  /// Locked by the oddstop that is asking now.
  let claim: String
  /// The same, for all the requests of a key.
  let creditsClaim: String
  /// Its lock is shared by all that run on the request.
  let readers: String

  init(_ sharing: Sharing, in folder: String) {
    func path(_ request: String, _ kind: String) -> String {
      "\(folder)/\(Self.prefix)\(Self.version)-\(request.fileHash).\(kind)"
    }
    latest = SharedFile(path(sharing.request, "latest"))
    purchases = sharing.moreBets.map { SharedFile(path(sharing.request + $0, "bought")) }
    credits = sharing.account.map { SharedFile(path($0, "credits")) }
    claim = path(sharing.request, "claim")
    creditsClaim = path(sharing.account ?? "", "claim")
    readers = path(sharing.request, "readers")
  }

  /// Removes those that nobody has used for two days.
  package static func sweep(_ folder: String, at now: Instant) {
    for name in Paths.names(in: folder) where name.hasPrefix(prefix) {
      guard let file = try? File(reading: "\(folder)/\(name)"),
        now - Instant(microseconds: file.modifiedMicroseconds) > keptFor, file.tryLock()
      else { continue }
      unlink("\(folder)/\(name)")
    }
  }
}

extension String {
  var fileHash: String { String(fingerprint, radix: 16) }
}
