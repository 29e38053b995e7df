import OddsCore
import TerminalKit

/// The keys of the screens of happenings and of alerts. Each returns nil for a key that it leaves to the rest.
extension DashboardState {
  /// The screen is made from the first page that has them.
  mutating func acceptHappenings() {
    guard screen == .happenings, happenings == nil, let all = page.happenings else { return }
    let time = page.replay?.playhead ?? page.reach?.upperBound ?? page.clock
    happenings = HappeningScreen(all, lastLook: exchange(&lastLook, with: time), at: time)
  }

  mutating func pressAmongHappenings(_ key: Key, at now: Instant) -> [Effect]? {
    guard key == .enter else { return nil }
    guard let rows = happenings?.rows, rows.indices.contains(offset) else { return [] }
    let entry = rows[offset]
    guard page.replay != nil || page.reach?.contains(entry.time) == true else {
      say("That is further back than is kept; --rewind-memory keeps more", at: now)
      return []
    }
    screen = .table
    options.query.chosenMarket = entry.market
    if let match = entry.match { open(match) }
    guard let replay = page.replay else {
      playhead = entry.time
      return []
    }
    return (replay.isPaused ? [] : [.playback(.togglePause)]) + [.playback(.goTo(entry.time))]
  }

  mutating func pressAmongAlerts(_ key: Key, at now: Instant) -> [Effect]? {
    guard [.enter, .backspace, .character("x")].contains(key) else { return nil }
    guard page.alerts.targets.indices.contains(offset) else { return [] }
    let entry = page.alerts.targets[offset]
    guard key == .enter else {
      offset = max(0, min(offset, page.alerts.targets.count - 2))
      say("Alert removed", at: now)
      return [.setTarget(entry.target, isSet: false)]
    }
    if entry.fixture != nil {
      options.query.chosenMarket = entry.target.market
      open(entry.target.match)
      outcome = entry.target.outcome
    }
    return []
  }
}
