import OddsModel
import Platform
import Providers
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
    ("--interval espm=5", #"--interval: unknown provider "espm"; did you mean espn?"#),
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

  @Test func aNetworkOptionMayBeForOneProvider() throws {
    let network = try settings(
      "--interval espn=20 --base-url http://localhost:1/?a=b --base-url server=http://localhost:2"
    ).network
    let espn = Provider.all.first { $0.name == "espn" }
    let oddsAPI = Provider.all.first { $0.name == "oddsapi" }
    #expect(network.options(for: espn).interval == .seconds(20))
    #expect(network.options(for: oddsAPI).interval == nil)
    #expect(network.options(for: oddsAPI).baseURL?.text == "http://localhost:1/?a=b")
    #expect(network.options(for: nil).baseURL?.port == 2)
  }

  @Test func anAlertCommandIsStoppedAtItsTimeLimit() async {
    let warnings = Locked([String]())
    let command = AlertCommand("sleep 600", seconds: 0.05) { text in warnings.withLock { $0.append(text) } }
    command.run(input: [])
    await eventually { warnings.withLock { $0 } == ["the --on-alert command ran too long and was stopped"] }
    await command.finish()
  }

  @Test func anArbitrageGoesByItsNameInAFilterToo() throws {
    #expect(try settings("scan --kind arb,middle").view.query.chosenSearch.kinds == [.arbitrage, .middle])
  }
}
