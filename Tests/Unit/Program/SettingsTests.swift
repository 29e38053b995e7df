import OddsCore
import Platform
import Testing

@testable import oddstop

struct SettingsTests {
  private let scratch = try! Scratch()

  private func settings(_ line: String) throws(Mistake) -> Settings {
    try Settings(arguments: line.split(separator: " ").map(String.init), configFolder: scratch.path)
  }

  @Test(arguments: [
    ("--matchs 5", #"unknown option "--matchs"; did you mean --matches?"#),
    ("--odds=americn", #"--odds: unknown format "americn"; did you mean american?"#),
    ("--port 70000", #"--port: "70000" must be a whole number from 0 to 65535"#),
    ("--sort", "--sort needs a value, as in --sort start"),
    ("--rate nan", #"--rate: "nan" must be a number from 0 to 10000000"#),
  ])
  func mistakesNameThePlaceAndTheFix(line: String, message: String) {
    #expect(throws: Mistake(message)) { try settings(line) }
  }

  @Test func flagsBeatTheProfileWhichBeatsTheRest() throws {
    let config =
      #"{"odds":"percent","sort":"edge","ascii":true,"alert":["is:arb"],"commission":{"a":2},"profiles":{"us":{"odds":"american","sort":"move","sources":["espn:nba"],"only-books":["A","b"]}}}"#
    try scratch.write(config, to: "config.json")
    let chosen = try settings("print --profile us --sort margin --alert is:live --commission b=5")
    #expect(chosen.view.odds == .american)
    #expect(chosen.view.query.sort == .margin)
    #expect(chosen.view.isASCII == true)
    #expect(chosen.command == .print)
    #expect(chosen.sources == ["espn:nba"])
    #expect(chosen.alerts.map(\.text) == ["is:live"])
    #expect(chosen.rules.commissions == ["a": 0.02, "b": 0.05])
    #expect(chosen.rules.onlyBooks == ["a", "b"])
    #expect(try scratch.text(of: "config.json") == config)
  }

  @Test func aMistakeInTheConfigIsReportedWithItsKey() throws {
    let path = try scratch.write(#"{"profiles":{"us":{"stale-after":"soon"},"uk":{"od":1}}}"#, to: "config.json")
    #expect(
      #expect(throws: Mistake.self) { try settings("--profile us") }?.description.hasPrefix(
        "\(path): profiles.us.stale-after: \"soon\"") == true)
    #expect(throws: Mistake("\(path): unknown key \"profiles.uk.od\"; did you mean odds?")) {
      try settings("--profile uk")
    }
  }

  @Test func instancesLoseNoneOfEachOthersChanges() async {
    await withTaskGroup { [path = scratch.path] group in
      for id in 0..<20 {
        group.addTask {
          await offloaded {
            _ = Bookmarks.update(in: path, held: Bookmarks()) {
              $0.setStar(MatchKey(.number(Int64(id))), true, source: "demo")
            }
          }
        }
      }
    }
    #expect(Bookmarks.update(in: scratch.path, held: Bookmarks()) { _ in }.bookmarks.stars.count == 20)
  }

  @Test func versionOneOfTheStateFileOpensWhole() throws {
    let alert =
      #"{"source":"demo","matchID":"x","market":"spread","line":-1.5,"outcome":"teamB","price":2.1,"below":true}"#
    try scratch.write(#"{"version":1,"stars":[{"source":"demo","matchID":7}],"alerts":[\#(alert)]}"#, to: "state.json")
    let (stars, targets) = Bookmarks.update(in: scratch.path, held: Bookmarks()) { _ in }.bookmarks.resolved(among: [
      "other", "demo",
    ])
    #expect(stars == [MatchKey(.number(7), source: 1)])
    #expect(
      targets == [
        PriceTarget(
          match: MatchKey(MatchID("x"), source: 1), market: .spread, line: Line(-1.5)!, outcome: .teamB,
          price: Price(2.1)!, isBelow: true)
      ])
  }

  @Test func anUnreadableStateFileIsSetAside() throws {
    try scratch.write("{torn", to: "state.json")
    let (bookmarks, warning, _) = Bookmarks.update(in: scratch.path, held: Bookmarks()) {
      $0.setStar(MatchKey(.number(1)), true, source: "demo")
    }
    let aside = try #require(Paths.names(in: scratch.path).first { $0.contains("unreadable") })
    #expect(try scratch.text(of: aside) == "{torn")
    #expect(warning?.contains(aside) == true)
    #expect(bookmarks.stars.count == 1)
  }

  @Test func anAlertCommandIsStoppedAtItsTimeLimit() async {
    let warnings = Locked([String]())
    let command = AlertCommand("sleep 600", seconds: 0.05) { text in warnings.withLock { $0.append(text) } }
    command.run(input: [])
    await eventually { warnings.withLock { $0 } == ["the --on-alert command ran too long and was stopped"] }
  }
}
