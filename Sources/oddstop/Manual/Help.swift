import Dashboard
import OddsModel
import Providers
import TerminalKit

/// What the program says about itself, all from the tables that it runs on.
enum Help {
  private typealias Section = (title: String, entries: [(term: String, text: String)])

  private static let summary = "live sports odds in the terminal"

  private static var sections: [Section] {
    let commands = Subcommand.allCases.map { ("oddstop \($0) \($0.usage.arguments)".trimmed, $0.usage.help) }
    let sources = [
      ("LEAGUE", "every venue that covers it, one row a game: " + League.words.joined(separator: ", ")),
      ("FUTURE", "a title at every venue, as in nba-futures, and: " + Future.words.joined(separator: ", ")),
      ("demo", "simulated matches and odds"), ("-", "the native feed on standard input"),
      ("PATH", "a file or named pipe; files given together make one board"),
      ("http(s)://HOST[:PORT]", "a server of the native feed"),
    ]
    return [
      (
        "Commands",
        [("oddstop [SOURCE...]", "the dashboard; with no source, those of the config, or the demo")] + commands
      ),
      ("Sources", sources + Provider.all.map { ("\($0.name):LEAGUE", $0.summary) }),
    ] + Option.groups.map { ($0.title, $0.options.map { ($0.synopsis, $0.fullHelp) }) }
  }

  static var text: String {
    "oddstop: \(summary)\nUsage: oddstop [COMMAND] [SOURCE...] [OPTION...]\n" + sections.map(plain).joined()
      + "\nPress ? in the dashboard for its keys. Exit status: 0 done, 1 a source failed, 2 wrong usage.\n"
  }

  static var manualPage: String {
    let keys = Provider.all.compactMap { provider in
      provider.secret.map { ($0.variable, "the key of \(provider.title)") }
        ?? provider.socket?.key.map {
          ($0.variables, "the id and the PEM file of a key for \(provider.title)'s socket")
        }
    }
    let bindings: [Section] = Binding.groups.map { ("Keys: " + $0.title, $0.bindings.map { ($0.label, $0.help) }) }
    let closing: [Section] = [
      (
        "Environment",
        keys + [
          ("ODDSTOP_TOKEN", "the token of serve and its clients"),
          (NotifyTarget.variable, "the target of --notify, kept off the command line"),
          ("NO_COLOR", "use no colours"),
          ("ESCDELAY", "milliseconds to wait after Esc (25)"),
          ("http_proxy, https_proxy, no_proxy", "the proxy for requests and sockets"),
        ]
      ),
      (
        "Files",
        [
          ("$XDG_CONFIG_HOME/oddstop/config.json", "settings, under the names of the flags"),
          ("$XDG_STATE_HOME/oddstop/state.sqlite", "stars, alerts, your books, splits, joins and the view"),
          ("$XDG_DATA_HOME/oddstop/ledger.sqlite", "your bets"),
          ("$XDG_DATA_HOME/oddstop/history.sqlite", "each book's changes at the live sources"),
          ("$XDG_CACHE_HOME/oddstop/", "the last board of each live source"),
        ]
      ),
      ("Exit status", [("0", "done"), ("1", "a source or file failed"), ("2", "wrong usage")]),
    ]
    func roff(_ text: String) -> String {
      "\\&"
        + text.unicodeScalars.map {
          $0 == "-" ? "\\-" : $0.isASCII ? String($0) : "\\[u\(String($0.value, radix: 16, uppercase: true))]"
        }.joined()
    }
    let body = (sections + bindings + closing).map {
      ".SH \($0.title.uppercased())\n" + $0.entries.map { ".TP\n\\fB\(roff($0.term))\\fR\n\(roff($0.text))\n" }.joined()
    }
    return """
      .TH ODDSTOP 1 "" "oddstop \(programVersion)"
      .SH NAME
      oddstop \\- \(summary)
      .SH SYNOPSIS
      \\fBoddstop\\fR [COMMAND] [SOURCE...] [OPTION...]
      .SH DESCRIPTION
      oddstop shows the best price, fair price, value and arbitrage across bookmakers. It places no bets.

      """ + body.joined()
  }

  private static func plain(_ section: Section) -> String {
    "\n\(section.title)\n"
      + section.entries.map { term, text in
        Text.wrapping(text, to: 50).enumerated().map {
          Text("  " + ($0 == 0 ? term : "")).fitted(to: 30).text + $1.text + "\n"
        }.joined()
      }.joined()
  }
}
