import OddsFeeds
import OddsModel
import Providers
import Wire

@MainActor func runServe(_ session: Session) async throws(Stop) {
  var settings = session.settings.relay
  settings.token = session.settings.network.token
  settings.provenance = session.feeds.has(.replay) ? .replay : session.store.timekeeping == .wall ? .real : .file
  guard settings.token != nil || Address.isLoopback(settings.host) else {
    throw .usage(
      "--host \(settings.host) opens the feed to other machines, so it needs a token; set ODDSTOP_TOKEN or give --token-file"
    )
  }
  let relay = Relay(store: session.store, settings: settings, clock: session.clock)
  let server: Server
  do { server = try await relay.listen() } catch { throw .failed(error.description) }
  let host = settings.host.contains(":") ? "[\(settings.host)]" : settings.host
  session.interruptOnSignals()
  warn("serving \(session.feeds.sources.map(\.name).joined(separator: ", ")) on http://\(host):\(server.port)")
  termsOfSharing(session.feeds.sources, on: settings.host).forEach(warn)
  await session.reportLog(kinds: [.connection, .rejected, .warning, .alert])
  await session.start()
  let pushing = Task { await relay.run(server) }
  await session.wait(for: session.settings.duration) {
    if session.areFeedsFinished, session.feeds.has(.replay) || session.feeds.has(.pipe) { relay.noteEnd() }
    return await session.haveAllFailed
  }
  pushing.cancel()
  await pushing.value
  await session.stop()
  try Stop.ifAny(await session.failures(on: session.store.board))
}

/// A line for each provider whose prices other machines could get.
func termsOfSharing(_ sources: [Source], on host: String) -> [String] {
  guard !Address.isLoopback(host) else { return [] }
  return Provider.all
    .filter { provider in sources.contains { $0.name.hasPrefix(provider.name + ":") } }
    .map { "sharing the prices of \($0.title) beyond this machine (\($0.terms))" }
}
