import OddsModel
import Platform

/// The files of a folder that may name the runners of a Betfair market. It is listed once, however many markets ask.
final class CatalogueFolder {
  let path: String

  private lazy var names = Paths.names(in: path).filter { $0.hasSuffix(".json") }
  private lazy var generalNames = names.filter { $0.lowercased().contains("catalog") }

  init(_ path: String) { self.path = path }

  /// Those that are named for the market, or else those that are called catalogues. `stream` is the market's own file.
  func texts(forMarket id: String, besides stream: String) -> [[UInt8]] {
    let own = names.filter { strstr($0, id) != nil && $0 != stream }
    return (own.isEmpty ? generalNames.filter { $0 != stream } : own).prefix(20)
      .map { "\(path)/\($0)" }
      .filter { Paths.kind(of: $0) == .regular }
      .compactMap { try? File($0).readToEnd(limit: Limits.messageBytes) }
  }
}
