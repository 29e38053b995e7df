import OddsModel
import Platform
import Providers
import Storage
import TerminalKit

/// Asks a few questions, and writes a config file where there is none.
func runSetup(_ settings: Settings) throws(Stop) {
  guard let path = settings.configFile ?? Paths.folder(.config).map({ $0 + "/config.json" }) else {
    throw .failed("setup needs HOME or XDG_CONFIG_HOME")
  }
  guard Paths.kind(of: path) == nil else {
    throw .failed("\(path) exists, and setup never overwrites it; edit it, or move it away and run setup again")
  }
  var interview = Interview()

  let region = try interview.ask("Where do you bet? (\(Region.names.joined(separator: ", ")))", usual: "us") {
    text throws(Mistake) in try Region(named: text, kind: "region")
  }
  try interview.tell("Leagues: " + League.words.joined(separator: ", "))
  let leagues = try interview.ask(
    "Which do you follow?", usual: region == .us ? "nfl, nba" : "epl", reading: leagues(in:))
  try interview.tell("Books: " + region.books.map { Book($0).title }.joined(separator: ", "))
  var plan = SetupPlan(region: region, leagues: leagues, books: try interview.askForBooks(in: region))

  try interview.tell(
    "With no key you get the exchanges, and one bookmaker through ESPN. A free key from https://the-odds-api.com adds the other books."
  )
  try interview.tell(plan.cost)
  let variable = environment("ODDS_API_KEY") == nil ? "none" : "that of ODDS_API_KEY"
  let key = try interview.ask("Your key (not shown; Enter for \(variable))", isSecret: true) { text throws(Mistake) in
    guard text.utf8.count <= 1024, text.utf8.allSatisfy({ (33...126).contains($0) }) else {
      throw Mistake("a key is one word of letters and digits")
    }
    return text
  }
  let hasKey = !key.isEmpty || environment("ODDS_API_KEY") != nil
  if hasKey, region == .us {
    // It is the one question that may go unanswered.
    plan.usState = try? interview.ask("Your state, for links to bet slips (as in nj; Enter for none)") {
      text throws(Mistake) in
      text.isEmpty ? nil : try Option.usState(text)
    }
  }
  plan.keyFile =
    key.isEmpty ? nil : try create(Paths.parent(of: path) + "/odds-api.key", holding: key + "\n", orNextTo: true)
  _ = try create(path, holding: plan.config)
  try saveMyBooks(plan.books)

  try interview.tell("Wrote \(path)." + (plan.keyFile.map { " The key is in \($0), which only you can read." } ?? ""))
  try interview.tell((hasKey ? "" : "To add a key later, set ODDS_API_KEY. ") + plan.sharpBook)
  let command = settings.configFile == nil ? "oddstop" : "oddstop --config \(path)"
  try interview.tell("Now run `\(command)`. 4 lists the best bets, B changes your books, and ? has every key.")
}

private func leagues(in text: String) throws(Mistake) -> [String] {
  var leagues: [String] = []
  for word in text.lowercased().split(whereSeparator: { $0 == "," || $0.isWhitespace }).map(String.init) {
    guard League.words.contains(word) else { throw Mistake(unknown: "league", word, known: League.words) }
    if !leagues.contains(word) { leagues.append(word) }
  }
  guard !leagues.isEmpty else { throw Mistake("name at least one") }
  return leagues
}

extension Interview {
  /// A book that nobody has heard of is questioned once, and kept if the user types it again.
  fileprivate mutating func askForBooks(in region: Region) throws(Stop) -> [String] {
    var questioned = Set<String>()
    return try ask("Which can you bet at? (as in dk, fd; Enter for all)") { text throws(Mistake) in
      let keys = text.split(separator: ",").map(\.trimmed).filter { !$0.isEmpty }.flatMap { name in
        // Commas may be left out between names of one word.
        region.key(ofBook: name).map { [$0] }
          ?? name.split(separator: " ").map { region.key(ofBook: String($0)) ?? String($0) }
      }
      let unknown = keys.filter { region.key(ofBook: $0) == nil && !Book($0).isKnown && questioned.insert($0).inserted }
      guard let first = unknown.first else { return keys }
      let guess = Book(first).query(among: [])
      let others = unknown.dropFirst().map { " Nor is \($0.quoted)." }.joined()
      throw Mistake(
        "\(first.quoted) is not a known book\(guess.isEmpty ? "." : guess)\(others) Correct the list, or repeat it if it is right."
      )
    }
  }
}

/// It never replaces a file. With `orNextTo`, it takes another name where that one is in use.
private func create(_ path: String, holding text: String, orNextTo: Bool = false) throws(Stop) -> String {
  let free =
    orNextTo ? (1...).lazy.map { $0 == 1 ? path : "\(path).\($0)" }.first { Paths.kind(of: $0) == nil } ?? path : path
  do {
    try Paths.create(free, with: Array(text.utf8))
    return Paths.absolute(free)
  } catch { throw .failed("\(free): \(error)") }
}

/// They are saved as `B` saves them, so that `B` can change them.
private func saveMyBooks(_ books: [String]) throws(Stop) {
  guard !books.isEmpty, let file = Paths.folder(.state).map(StateFile.init(folder:)) else { return }
  do { try file.change { $0.books = Set(books.map(Book.key)) } } catch {
    warn("your books were not saved, so tick them under B: " + file.words(for: error))
  }
}
