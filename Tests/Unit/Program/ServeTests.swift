import OddsModel
import Testing

@testable import oddstop

struct ServeTests {
  @Test func beyondLoopbackItRepeatsTheTermsOfEachProviderOnce() {
    let sources = ["espn:nba", "espn:nhl", "demo"].map { Source(name: $0, kind: .polled) }
    #expect(termsOfSharing(sources, on: "127.0.0.1").isEmpty)
    #expect(termsOfSharing(sources, on: "0.0.0.0").map { $0.contains("ESPN") && $0.contains("unofficial") } == [true])
  }
}
