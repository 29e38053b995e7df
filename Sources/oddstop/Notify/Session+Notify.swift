import Platform

extension Session {
  /// Nil where there is nowhere to send to, and for the commands that only print a board.
  func startNotifier() async -> Notifier? {
    guard runsOn, let courier = await courier() else { return nil }
    let notifier = Notifier(courier, store: store, folder: Paths.folder(.state), clock: clock)
    await notifier.start()
    return notifier
  }

  private func courier() async -> (any Courier)? {
    switch settings.notifyTarget {
    case nil: return nil
    case .url(let address): return WebCourier(address, caFile: settings.network.caFile, clock: clock)
    case .desktop:
      if isOnPath(DesktopCourier.program) { return DesktopCourier() }
      await store.note(
        .warning, "--notify desktop needs \(DesktopCourier.program), which is not on the PATH; install libnotify-bin")
      return nil
    }
  }
}
