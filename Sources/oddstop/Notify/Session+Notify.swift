import OddsFormats
import Platform

extension Session {
  func startAlertCommand() async -> AlertCommand? {
    guard let text = settings.alertCommand else { return nil }
    let gate = await gate(flag: "--on-alert", recipient: text)
    let command = AlertCommand(text, gate: gate) { [store] warning in Task { await store.note(.warning, warning) } }
    let run: AlertGate.Pass = { alert, ticket in
      command.run(input: JSONWriter.line { $0.write(alert) }, ticket: ticket)
    }
    if let gate {
      await gate.start(taking: \.alerted, passingTo: run)
    } else {
      await store.observe { $0.alerted = { run($0, nil) } }
    }
    return command
  }

  /// Nil where there is nowhere to send to, and for the commands that only print a board.
  func startNotifier() async -> Notifier? {
    guard runsOn, let target = settings.notifyTarget, let courier = await courier(to: target) else { return nil }
    let gate = await gate(flag: "--notify", recipient: target.text)
    let notifier = Notifier(courier, store: store, gate: gate, folder: Paths.folder(.state), clock: clock)
    await notifier.start()
    return notifier
  }

  private func courier(to target: NotifyTarget) async -> (any Courier)? {
    switch target {
    case .url(let address): return WebCourier(address, caFile: settings.network.caFile, clock: clock)
    case .desktop:
      if isOnPath(DesktopCourier.program) { return DesktopCourier() }
      await store.note(
        .warning, "--notify desktop needs \(DesktopCourier.program), which is not on the PATH; install libnotify-bin")
      return nil
    }
  }

  /// Nil where no source is one that another oddstop could see.
  private func gate(flag: String, recipient: String) async -> AlertGate? {
    guard await store.board.sources.contains(where: \.isShared) else { return nil }
    guard let folder = Paths.folder(.state) else {
      await store.note(.warning, "\(flag) may repeat an alert: the list of sent alerts needs HOME or XDG_STATE_HOME")
      return nil
    }
    return AlertGate(flag: flag, recipient: recipient, folder: folder, store: store, clock: clock)
  }
}
