import OddsFormats
import Platform
import Wire

/// An exchange's sockets, on which its snapshot comes as well as its changes. It does what its `BookKeeper` says.
package actor BookStream {
  private struct Line {
    let socket: WebSocket
    let pump: Task<Void, Never>
    var owesPong = false
    var isOpen = false
    /// Until it opens.
    var outbox: [String] = []
  }

  /// From a dial until the first failure.
  private struct Call {
    let deliver: Delivery
    let ending = Promise<Failure>()
    var lines: [Line] = []
    var deliveredAt = Instant.distantPast
    var alarm: (time: Instant, task: Task<Void, Never>)?
  }

  /// Frames that change no quote are reported this often, as a sign of life.
  private static let pulse = Interval.seconds(1)

  private let address: Address
  private let settings: ClientSettings
  private let credentials: Credentials?
  private let pingText: String?
  private let clock: any TimeSource
  private let parser = JSONParser()
  private var keeper: BookKeeper
  private var client: WebSocketClient?
  private var call: Call?

  package init(
    _ address: Address, speaking speech: any BookProtocol.Type, credentials: Credentials? = nil,
    options: SourceOptions, clock: any TimeSource
  ) {
    (self.address, self.credentials, self.clock) = (address, credentials, clock)
    var settings = options.client
    settings.restMicroseconds = 1000
    self.settings = settings
    pingText = speech.ping
    keeper = BookKeeper(speaking: speech)
  }

  /// Dials, and passes on what comes until a socket fails or the task is cancelled.
  func listen(_ deliver: Delivery) async -> Failure {
    guard !Task.isCancelled else { return .cancelled }
    hangUp(.cancelled)
    keeper.startAgain()
    let new = Call(deliver: deliver)
    call = new
    dial()
    let failure = await new.ending.value(ifCancelled: .cancelled)
    if call?.ending === new.ending { hangUp(failure) }
    return failure
  }

  /// Takes a list that shows the venue as of `time`. It returns at once, as its caller is who takes the deliveries.
  package func follow(_ listing: Snapshot, asOf time: Instant) {
    guard let ending = call?.ending else { return }
    Task { if call?.ending === ending { await carryOut(keeper.follow(listing, asOf: time, at: clock.now)) } }
  }

  package func applyingHalts(to list: Snapshot, asOf time: Instant) -> Snapshot {
    keeper.applyingHalts(to: list, asOf: time)
  }

  /// After each match's wait, its books are asked for afresh.
  package func confirm(_ waits: [MatchID: Interval]) {
    for (match, wait) in waits { keeper.confirm(match, at: clock.now + wait) }
    setAlarm()
  }

  /// One dead socket must not hide behind the others.
  func ping() {
    for (place, line) in (call?.lines ?? []).enumerated() where line.isOpen {
      if line.owesPong { return hangUp(Failure("the link is dead: no answer to pings")) }
      call?.lines[place].owesPong = true
      if let pingText { line.socket.send(pingText) } else { line.socket.ping() }
    }
  }

  package func close() async { await client?.close() }

  private func dial() {
    guard let ending = call?.ending, let place = call?.lines.count else { return }
    let client = client ?? WebSocketClient(address, settings: settings)
    self.client = client
    let socket: WebSocket
    do { socket = client.open(headers: try credentials?.headers(address, clock.wall) ?? [:]) } catch {
      return hangUp(.ofSocket(error.reason))
    }
    let pump = Task {
      let error = await socket.pump { if call?.ending === ending { await receive($0, on: place) } }
      guard call?.ending === ending else { return }
      hangUp(credentials?.refusal(in: error, at: clock.wall) ?? Failure(error.reason))
    }
    call?.lines.append(Line(socket: socket, pump: pump))
  }

  private func hangUp(_ failure: Failure) {
    guard let ended = call.take() else { return }
    for line in ended.lines { line.pump.cancel() }
    ended.alarm?.task.cancel()
    ended.ending.fulfil(failure)
  }

  private func receive(_ frames: [[UInt8]]?, on place: Int) async {
    let now = clock.now
    call?.lines[place].owesPong = false
    guard let frames else {
      call?.lines[place].isOpen = true
      for text in call?.lines[place].outbox ?? [] { call?.lines[place].socket.send(text) }
      call?.lines[place].outbox = []
      if place == 0 { await call?.deliver(.opened) }
      return
    }
    var step = keeper.read(frames, from: place, with: parser, at: now)
    if step.push == nil, let call, call.deliveredAt + Self.pulse <= now { step.push = .data(Decoded()) }
    await carryOut(step)
  }

  private func carryOut(_ step: BookKeeper.Step) async {
    if let failure = step.failure { return hangUp(failure) }
    for (place, text) in step.commands {
      while call?.lines.count ?? .max <= place { dial() }
      guard let line = call?.lines[place] else { return }
      if line.isOpen { line.socket.send(text) } else { call?.lines[place].outbox.append(text) }
    }
    setAlarm()
    guard let push = step.push else { return }
    call?.deliveredAt = clock.now
    await call?.deliver(push)
  }

  private func setAlarm() {
    let time = keeper.deadline
    guard let ending = call?.ending, time < call?.alarm?.time ?? .distantFuture else { return }
    call?.alarm?.task.cancel()
    call?.alarm = (time, clock.alarm(at: time) { await self.ring(for: ending) })
  }

  private func ring(for ending: Promise<Failure>) async {
    guard call?.ending === ending else { return }
    call?.alarm = nil
    await carryOut(keeper.tick(at: clock.now))
  }
}
