import OddsModel

/// Changes that no client has been given yet. However long they wait, they take no more room than a board does.
struct PendingChanges {
  static let mostEvents = 50_000

  /// The net effect of those that came before `latest`.
  private var earlier = Conflation()
  private(set) var latest: [Event] = []

  init(_ events: [Event] = []) { add(events) }

  mutating func add(_ events: [Event]) {
    latest += events
    if latest.count > Self.mostEvents { conflate() }
  }

  /// As they came, if one message holds them all; otherwise their net effect.
  consuming func messages() -> [RelayMessage] {
    if earlier.isEmpty, latest.count <= RelayMessage.mostEvents { return latest.isEmpty ? [] : [RelayMessage(latest)] }
    conflate()
    var messages: [RelayMessage] = []
    while !earlier.isEmpty { messages.append(RelayMessage(from: &earlier)) }
    return messages
  }

  private mutating func conflate() {
    for event in exchange(&latest, with: []) { earlier.add(event) }
  }
}
