import OddsCore
import TerminalKit

extension Canvas {
  mutating func addHelp() {
    let half = size.width >= 78 ? (Binding.all.count + 1) / 2 : Binding.all.count
    let entries = Binding.all.enumerated().map {
      Text($1.label, Style(.blue, .bold)).fitted(to: $0 < half ? 14 : 8) + Text($1.help).fitted(to: $0 < half ? 27 : 24)
    }
    let legend = [
      Text(),
      Text(
        ("▲", Style(.green)), ("▼", Style(.red)), (" moved   ", .plain), ("◆", Style(.amber)), (" value   ", .plain),
        ("»", Style(.violet)), (" steam   ", .plain))
        + Text(
          ("ARB", Style(.amber, .bold)), (" arbitrage   ", .plain), ("*", Style(.amber)), (" starred   ", .plain),
          ("!", Style(.blue)), (" alert set", .plain)),
      Text("A word under MARGIN says why a price is dimmed, or gives no signal.", .faint),
      Text("Filter by name, or league:nba book:apex is:live edge>2 margin<3 -is:arb", .faint),
    ]
    let lines = (0..<half).map { entries[$0] + ($0 + half < entries.count ? Text(" ") + entries[$0 + half] : Text()) }
    addBox(title: "Help", lines + legend, placed: .center)
  }

  mutating func addFrameRate(_ report: FrameMonitor.Report, above row: Int) {
    func entry(_ name: String, _ value: String) -> Text { Text(name, .faint).spread(Text(value), over: 33) }
    func milliseconds(_ interval: Interval?) -> String {
      interval.map { ($0.seconds * 1000).fixed($0 < .milliseconds(10) ? 2 : 0) } ?? "-"
    }
    let rate = report.framesPerSecond == 0 ? "idle" : "\(report.framesPerSecond) fps"
    let lines = [
      Text(rate, Style(report.slowStage == nil ? .green : .red, .bold)).spread(
        Text(sparkline(report.graph), Style(.blue)), over: 33),
      entry(
        "p50/p99/max", [report.median, report.p99, report.longest].map(milliseconds).joined(separator: "/") + " ms"),
      entry("dropped frames", String(report.dropped)),
      entry("key to paint", milliseconds(report.keyDelay) + " ms"),
      entry("update to paint", milliseconds(report.updateDelay) + " ms"),
      entry("updates in", report.updatesPerSecond.map { "\($0)/s" } ?? "-"),
      entry("rows painted", "\(report.rowsPerSecond)/s"),
      entry("memory", "\(report.residentBytes >> 20) MB"),
      entry(
        "last scroll",
        report.lastScroll.map { "\($0.duration.seconds.fixed(1)) s at \($0.framesPerSecond.fixed(0)) fps" } ?? "-"),
    ]
    addBox(
      title: "FPS", lines + (report.slowStage.map { [Text("slow: \($0.rawValue)", Style(.red, .bold))] } ?? []),
      placed: .right, top: max(0, row - lines.count - 3))
  }
}
