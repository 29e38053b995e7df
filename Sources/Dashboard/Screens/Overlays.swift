import OddsCore
import TerminalKit

extension Canvas {
  mutating func addHelp(scrolledBy offset: Int) {
    addBox(title: "Help", HelpBox(size: size).lines(from: offset), placed: .center)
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
