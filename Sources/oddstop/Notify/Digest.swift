import Analysis

/// The alerts that wait to be sent, oldest first, and each only once however often it has fired.
struct Digest: Sendable {
  /// Each is judged again for every line, so the older ones beyond this are only counted.
  static let mostAlerts = 200

  private(set) var alerts: [Alert] = []
  private(set) var tickets: [Alert.Subject: AlertGate.Ticket] = [:]
  var surplus = 0

  private var firings: [Alert.Subject: Int] = [:]

  /// Returns the ticket of one that it pushes out.
  @discardableResult
  mutating func add(_ alert: Alert, ticket: AlertGate.Ticket? = nil) -> AlertGate.Ticket? {
    // One that another oddstop failed to send may come back after a later one.
    if ticket?.episode ?? .max > tickets[alert.subject]?.episode ?? .min { tickets[alert.subject] = ticket }
    firings[alert.subject, default: 0] += 1
    guard firings.count > alerts.count else { return nil }
    alerts.append(alert)
    guard alerts.count > Self.mostAlerts else { return nil }
    let oldest = alerts.removeFirst().subject
    firings[oldest] = nil
    surplus += 1
    return tickets.removeValue(forKey: oldest)
  }

  /// An alert that has fired again since the `earlier` digest was judged is news, and stays.
  mutating func remove(_ subjects: [Alert.Subject], judgedIn earlier: Digest) {
    // One that was pushed out meanwhile has been counted among the surplus.
    surplus -= subjects.count { firings[$0] == nil }
    for subject in subjects where firings[subject] == earlier.firings[subject] { firings[subject] = nil }
    alerts = alerts.filter { firings[$0.subject] != nil }
    tickets = tickets.filter { firings[$0.key] != nil }
    assert(alerts.count == firings.count)
  }
}
