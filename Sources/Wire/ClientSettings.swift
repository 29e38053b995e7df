import CCurl
import Platform

package typealias ReplyHandler = @Sendable (Address, HTTPResponse) -> Void

/// What every request and socket of one source has in common.
package struct ClientSettings: Sendable {
  package var headers: [String: String] = [:]
  package var caFile: String?
  package var replyLimit = Int.max
  package var messageLimit = Int.max
  /// A socket of many small frames rests this long after each few, and so wakes its reader less often.
  package var restMicroseconds: UInt32 = 0
  /// The deadline of a whole request.
  package var seconds = 30
  package var followsRedirects = true
  package var postedType = "application/json"
  /// Is shown every reply to a request, whatever its status.
  package var onReply: ReplyHandler?

  package init() {}

  /// As in "libcurl/8.5.0".
  static let httpLibrary = (try? Curl.loaded.get())?.version().map { String(String(cString: $0).prefix { $0 != " " }) }

  /// The file of authorities that requests trust by default, so that sockets can trust the same.
  static let systemCAFile = (try? Curl.loaded.get()).flatMap { curl in
    curl_system_authorities(curl.functions).map { String(cString: $0) }
  }
}
