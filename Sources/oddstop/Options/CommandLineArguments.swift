import OddsModel

/// A value for an option, and where the user wrote it.
struct Choice {
  let option: Option
  let value: String
  let place: String
}

/// The command line, sorted into options and plain words.
struct CommandLineArguments {
  private(set) var choices: [Choice] = []
  private(set) var words: [String] = []

  init(_ arguments: [String]) throws(Mistake) {
    var rest = arguments[...]
    while let argument = rest.popFirst() {
      if argument == "--" {
        words += exchange(&rest, with: [])
      } else if argument.hasPrefix("-"), argument != "-" {
        let parts = (["-h": "--help", "-V": "--version"][argument] ?? argument).split(
          separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        let flag = String(parts[0])
        guard let option = Option.all.first(where: { "--" + $0.name == flag }) else {
          throw Self.mistake(unknown: flag)
        }
        guard let value = parts.count == 2 ? String(parts[1]) : option.kind == .flag ? "true" : rest.popFirst()
        else {
          throw Mistake(
            "\(flag) needs a value, as in \(flag) \(option.kind.choices.first ?? option.kind.placeholder ?? "")")
        }
        choices.append(Choice(option: option, value: value, place: flag))
      } else {
        words.append(argument)
      }
    }
  }

  private static func mistake(unknown flag: String) -> Mistake {
    let name = String(flag.drop { $0 == "-" })
    if ["token", "key", "api-key", "apikey"].contains(name.lowercased()) {
      return Mistake(
        "secrets are never given as flags; set ODDSTOP_TOKEN or ODDS_API_KEY, or give --token-file or --key-file")
    }
    let guess = name.count < 2 ? nil : name.closest(among: Option.all.map(\.name))
    return Mistake(
      "unknown option \(flag.quoted); \(guess.map { "did you mean --\($0)?" } ?? "oddstop --help lists them")")
  }
}
