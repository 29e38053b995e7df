import OddsFormats
import Upstreams

/// Answers `/matches` and `/odds` for the demo, as JSON that goes through the real decoder.
struct MockRESTLoader: Sendable {
  enum Route: String {
    case matches = "/matches"
    case odds = "/odds"
  }

  /// Replies come in pages, so that a huge demo never holds all its JSON at once.
  private static let pageSize = 1000

  let world: DemoWorld
  let latency: Interval
  let clock: any TimeSource

  func load() async throws(Failure) -> Decoded {
    async let matches = load(.matches)
    async let odds = load(.odds)
    var decoded = try await matches.get()
    decoded.append(try await odds.get())
    return decoded
  }

  func reply(to route: Route, offset: Int) -> [UInt8] {
    let page = world.matches.indices.dropFirst(offset).prefix(Self.pageSize)
    return JSONWriter.array(of: route == .matches ? page.map { world.matches[$0].fixture } : page.flatMap(world.quotes))
  }

  private func load(_ route: Route) async -> Result<Decoded, Failure> {
    try? await clock.sleep(for: latency)
    var decoder = NativeDecoder()
    var decoded = Decoded()
    for offset in stride(from: 0, through: world.matches.count, by: Self.pageSize) where !Task.isCancelled {
      await Task.yield()
      do { decoded.append(try decoder.decode(whole: reply(to: route, offset: offset), name: route.rawValue)) } catch {
        return .failure(Failure(error.description))
      }
    }
    return .success(decoded)
  }
}
