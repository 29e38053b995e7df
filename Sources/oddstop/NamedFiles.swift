import OddsFeeds
import OddsFormats
import Platform
import Providers

/// The files that a path stands for: itself, or those of its folder that these options can read.
func files(at path: String, options: ReadingOptions) throws(Stop) -> [String] {
  if path != "-", Paths.kind(of: path) == .directory { return try files(inFolder: path, options: options) }
  try check(file: path)
  return [path]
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

private func files(inFolder folder: String, options: ReadingOptions) throws(Stop) -> [String] {
  let mostNamed = 3
  let all = Paths.files(under: folder)
  guard !all.isEmpty else { throw .failed("the folder \(folder) has no files") }
  let foreign = Set(all.filter { FileReader.isForeign($0, options: options) })
  let wanted = options.rawSheet == nil ? "odds" : "bets"
  guard foreign.count < all.count else {
    throw .failed("the folder \(folder) has no file of \(wanted); name one of its files to see why")
  }
  if !foreign.isEmpty {
    let names = foreign.sorted().prefix(mostNamed).map(Paths.name) + (foreign.count > mostNamed ? ["..."] : [])
    warn(
      "\(folder): passed over \(foreign.count.counting("file")) with no \(wanted) (\(names.joined(separator: ", ")))")
  }
  // Its old prices must not pass for the league's live ones.
  if !League.all(named: folder).isEmpty { warn("\(folder) is read as the folder of that name, and not as the league") }
  return all.filter { !foreign.contains($0) }
}
