import OddsCore
import TerminalKit

extension Canvas {
  mutating func addHelp() {
    let entries = Binding.all.map { Text($0.label, Style(.blue, .bold)).fitted(to: 13) + Text($0.help).fitted(to: 24) }
    let half = size.width >= 78 ? (entries.count + 1) / 2 : entries.count
    let legend = [
      Text(),
      Text(("▲", Style(.green)), ("▼", Style(.red)), (" moved   ", .plain), ("◆", Style(.amber)), (" value   ", .plain), ("»", Style(.violet)), (" steam   ", .plain))
        + Text(("ARB", Style(.amber, .bold)), (" arbitrage   ", .plain), ("*", Style(.amber)), (" starred   ", .plain), ("!", Style(.blue)), (" alert set", .plain)),
      Text("A dimmed price cannot be used; the MARGIN column says why.", .faint),
      Text("Filter by name, or league:nba book:apex is:live edge>2 margin<3 -is:arb", .faint),
    ]
    let lines = (0..<half).map { entries[$0] + ($0 + half < entries.count ? Text(" ") + entries[$0 + half] : Text()) }
    addBox(title: "Help", lines + legend, placed: .center)
  }

  mutating func addFrameRate(_ report: FrameMonitor.Report, top: Int) {
    func row(_ name: String, _ value: String) -> Text { Text(name, .faint).spread(Text(value), over: 33) }
    func milliseconds(_ interval: Interval?) -> String { interval.map { ($0.seconds * 1000).fixed($0 < .milliseconds(10) ? 2 : 0) } ?? "-" }
    let rate = report.framesPerSecond == 0 ? "idle" : "\(report.framesPerSecond) fps"
    let lines = [
      Text(rate, Style(report.slowStage == nil ? .green : .red, .bold)).spread(Text(sparkline(report.graph), Style(.blue)), over: 33),
      row("p50/p99/max", [report.median, report.p99, report.longest].map(milliseconds).joined(separator: "/") + " ms"),
      row("dropped frames", String(report.dropped)),
      row("key to paint", milliseconds(report.keyDelay) + " ms"),
      row("update to paint", milliseconds(report.updateDelay) + " ms"),
      row("updates in", "\(report.updatesPerSecond)/s"),
      row("rows painted", "\(report.rowsPerSecond)/s"),
      row("memory", "\(report.residentBytes >> 20) MB"),
      row("last scroll", report.lastScroll.map { "\($0.duration.seconds.fixed(1)) s at \($0.framesPerSecond.fixed(0)) fps" } ?? "-"),
    ]
    addBox(title: "FPS", lines + (report.slowStage.map { [Text("slow: \($0.rawValue)", Style(.red, .bold))] } ?? []), placed: .right, top: top)
  }
}
