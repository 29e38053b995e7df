import OddsModel
import TerminalKit

extension DashboardState {
  /// The line above everything that is not the present: what time is on show, and where that lies in what is kept.
  func banner() -> Text? {
    guard let time = playhead ?? page.replay?.playhead else { return nil }
    let span = page.replay?.span ?? page.reach ?? time...time
    let clock = CivilTime(time + page.clockShift, in: options.zone)
    let timeOfDay = options.clock.text(clock, withSeconds: true)
    var line = Text()
    var limits = ("\((span.upperBound - span.lowerBound).brief) kept ", " now ")
    if let replay = page.replay {
      let motion = time >= span.upperBound ? "ended" : replay.isPaused ? "‖ paused" : "▶ \(replay.speed.trimmed(2))×"
      line.add(" REPLAY \(clock.dateText) \(timeOfDay) \(motion)  ")
      limits = ("", " \((span.upperBound - time).brief) left ")
    } else {
      line.add(" ◀◀ REWIND, NOT LIVE  \(timeOfDay)  \((span.upperBound - time).brief) ago   ")
    }
    if case let length = size.width - line.width - limits.0.count - limits.1.count, length >= 6 {
      let share = (time - span.lowerBound).seconds / max((span.upperBound - span.lowerBound).seconds, 0.001)
      let place = Int((min(max(share, 0), 1) * Double(length - 1)).rounded())
      line.add(
        limits.0 + String(repeating: "━", count: place) + "●" + String(repeating: "─", count: length - 1 - place)
          + limits.1)
    }
    line = line.fitted(to: size.width)
    line.restyle { $0 = Style(page.replay == nil ? .amber : .violet, [.reverse, .bold]) }
    return line
  }
}
