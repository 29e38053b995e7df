import OddsFormats
import Platform

@MainActor func runWatch(_ session: Session) async throws(Stop) {
  await session.reportLog(kinds: [.connection, .rejected, .warning])
  session.interruptOnSignals()
  let outputError = Locked<SystemError?>(nil)
  // A slow reader holds up the feeds, and so misses no alert.
  await session.store.observe { observer in
    observer.alerted = { alert in
      let line = JSONWriter.line { $0.write(alert) }
      do throws(SystemError) { try File.standardOutput.write(line) } catch {
        outputError.withLock { $0 = error }
        Task { @MainActor in session.interrupt() }
      }
    }
  }
  if session.settings.rules.onlyBooks == nil {
    session.state.onMyBooks = { [store = session.store] in await store.setMyBooks($0) }
  }
  await session.start()
  var hasCheckedBooks = false
  await session.wait(for: session.settings.duration) {
    if !hasCheckedBooks { hasCheckedBooks = await session.warnOfUnknownNames() }
    return await session.haveAllFailed || session.areFeedsFinished
  }
  // An outage is an alert; only a source that never gave a board has failed.
  let board = await session.store.board
  let failures = session.failures(
    on: board, includingPassing: board.sources.allSatisfy { $0.health.lastSuccess == nil })
  await session.stop()
  if let error = outputError.withLock({ $0 }) { try Stop.ifOutputIsLost(to: error) }
  try Stop.ifAny(failures)
  if session.areFeedsFinished, session.store.timekeeping == .events, let mistake = await session.store.unreadBets.first
  {
    throw .usage(mistake)
  }
}
