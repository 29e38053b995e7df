import Imports
import OddsFeeds
import OddsFormats
import Platform
import Providers

/// The files that paths stand for: themselves, or those of their folders that the options can read.
struct NamedFiles {
  private static let mostNamed = 3

  private let options: ReadingOptions
  private(set) var paths: [String] = []
  private(set) var warnings: [String] = []

  init(_ named: [String], options: ReadingOptions) throws(Stop) {
    self.options = options
    for path in named {
      if path != "-", Paths.kind(of: path) == .directory {
        try add(folder: path)
      } else {
        try check(file: path)
        paths.append(path)
      }
    }
  }

  private mutating func add(folder: String) throws(Stop) {
    let all = Paths.files(under: folder)
    guard !all.isEmpty else { throw .failed("the folder \(folder) has no files") }
    let foreign = Set(all.filter(isForeign))
    let wanted = options.rawSheet == nil ? "odds" : "bets"
    guard foreign.count < all.count else {
      throw .failed("the folder \(folder) has no file of \(wanted); name one of its files to open it or see why not")
    }
    if !foreign.isEmpty {
      let names =
        foreign.sorted().prefix(Self.mostNamed).map(Paths.name) + (foreign.count > Self.mostNamed ? ["..."] : [])
      warnings.append(
        "\(folder): passed over \(foreign.count.counting("file")) with no \(wanted) (\(names.joined(separator: ", ")))")
    }
    // Its old prices must not pass for the league's live ones.
    if !League.all(named: folder).isEmpty {
      warnings.append("\(folder) is read as the folder of that name, and not as the league")
    }
    paths += all.filter { !foreign.contains($0) }
  }

  /// The prices in a log of the user's own bets are on offer no more.
  private func isForeign(_ path: String) -> Bool {
    let look = FileLook(path, options: options)
    guard look.isSheet, options.rawSheet == nil else { return look.isForeign }
    var forBets = options
    forBets.rawSheet = BetSheet.Options().rawSheet
    return FileLook(path, options: forBets).format == .sheet
  }
}

func check(file path: String) throws(Stop) {
  guard path != "-" else {
    if File.standardInput.isTerminal {
      throw .usage("- reads a feed from standard input, which is the terminal; try `producer | oddstop -`")
    }
    return
  }
  switch Paths.kind(of: path) {
  case .directory: throw .failed("\(path) is a folder; name a file in it")
  case nil:
    if !path.contains("."), !path.contains("/"),
      let guess = path.closest(among: Subcommand.names + ["demo"] + League.words + Future.words)
    {
      throw .usage("there is no command, league or file \(path.quoted); did you mean \(guess)?")
    }
    throw .failed("\(path): no such file")
  default: break
  }
}
