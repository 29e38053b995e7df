import OddsModel
import Wire

/// A private key, and the id by which a venue knows it.
package struct KeyPair: Sendable {
  package let id: String
  package let key: SigningKey

  package init(id: String, key: SigningKey) {
    self.id = id
    self.key = key
  }
}

/// How the user wants one live source to be reached.
package struct SourceOptions: Sendable {
  package var baseURL: Address?
  package var streamURL: Address?
  package var interval: Interval?
  package var caFile: String?
  /// Its token or key.
  package var secret: String?
  package var keyPair: KeyPair?
  /// Shared by the sources that spend the credits of one key.
  package var credits = CreditAccount()
  package var isLean = false
  /// How the user reads prices, for a source that can send them either way.
  package var odds = OddsFormat.decimal
  /// For the links of books that have a site for each.
  package var usState: String?
  package var onReply: ReplyHandler?

  package init() {}

  package var client: ClientSettings {
    var settings = ClientSettings()
    settings.headers["User-Agent"] = "oddstop/\(programVersion)"
    settings.caFile = caFile
    settings.replyLimit = Limits.replyBytes
    settings.messageLimit = Limits.messageBytes
    settings.onReply = onReply
    return settings
  }
}
