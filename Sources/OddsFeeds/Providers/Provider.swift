import OddsCore
import Wire

/// A service that is named as `provider:league`.
package struct Provider: Sendable {
  package static let all = [OddsAPIUpstream.provider, PolymarketUpstream.provider, ESPNUpstream.provider]

  package let name: String
  package let summary: String
  /// The environment variable that holds its key, if it needs one.
  package var keyVariable: String?
  /// Everyday names, with the provider's own for each.
  package let leagues: KeyValuePairs<String, String>
  package let otherLeagues: String
  let base: String
  let make:
    @Sendable (_ league: String, Source, _ base: Address, NetworkOptions, any TimeSource) throws(Mistake) ->
      any Upstream

  package func upstream(league: String, options: NetworkOptions, clock: any TimeSource) throws(Mistake) -> any Upstream
  {
    guard !league.isEmpty, let base = options.baseURL ?? Address(base) else {
      throw Mistake("\(name): needs a league, as in \(name):nba; `oddstop sources` lists them")
    }
    let own = leagues.first { $0.key == league.lowercased() }?.value ?? league
    return try make(own, Source(name: "\(name):\(league)"), base, options, clock)
  }
}
