import OddsCore
import Platform

extension Session {
  /// Nil where there is nowhere to send to, and for the commands that only print a board.
  func startNotifier() async -> Notifier? {
    guard [nil, .watch, .serve].contains(settings.command), let courier = await courier() else { return nil }
    let notifier = Notifier(courier, clock: clock) { [store] in await store.note(.warning, $0) }
    let prefix = caveat
    await store.observe { observer in
      observer.logged = { if $0.kind == .alert { notifier.add(prefix + $0.text) } }
    }
    return notifier
  }

  /// A phone has no header to say that a price cannot be had.
  private var caveat: String {
    if feeds.sources.contains(where: \.isSimulated) { return "[simulated] " }
    return store.timekeeping == .wall ? "" : "[not live] "
  }

  private func courier() async -> (any Courier)? {
    switch settings.notifyTarget {
    case nil: return nil
    case .url(let address): return WebCourier(address, caFile: settings.network.caFile)
    case .desktop:
      if isOnPath(DesktopCourier.program) { return DesktopCourier() }
      await store.note(
        .warning, "--notify desktop needs \(DesktopCourier.program), which is not on the PATH; install libnotify-bin")
      return nil
    }
  }
}
