import Analysis

/// The alerts that wait to be sent, oldest first, and each only once however often it has fired.
struct Digest: Sendable {
  /// Each is judged again for every line, so the older ones beyond this are only counted.
  static let mostAlerts = 200

  private(set) var alerts: [Alert] = []
  var surplus = 0

  private var firings: [Alert.Subject: Int] = [:]

  mutating func add(_ alert: Alert) {
    firings[alert.subject, default: 0] += 1
    guard firings.count > alerts.count else { return }
    alerts.append(alert)
    guard alerts.count > Self.mostAlerts else { return }
    firings[alerts.removeFirst().subject] = nil
    surplus += 1
  }

  /// An alert that has fired again since the `earlier` digest was judged is news, and stays.
  mutating func remove(_ subjects: [Alert.Subject], judgedIn earlier: Digest) {
    // One that was pushed out meanwhile has been counted among the surplus.
    surplus -= subjects.count { firings[$0] == nil }
    for subject in subjects where firings[subject] == earlier.firings[subject] { firings[subject] = nil }
    alerts = alerts.filter { firings[$0.subject] != nil }
    assert(alerts.count == firings.count)
  }
}
