import OddsModel
import Platform

/// Prints a unit, and changes nothing.
func runService(_ settings: Settings, arguments: [String]) throws(Stop) {
  try checkService(settings)
  let unit: ServiceUnit
  do { unit = try ServiceUnit(settings, line: CommandLineArguments(arguments)) } catch { throw .usage("\(error)") }
  try output(unit.text.utf8)
  for note in unit.notes { warn(note) }
}

/// What `watch` would refuse at its start, and what would leave it nothing to do.
private func checkService(_ settings: Settings) throws(Stop) {
  guard !settings.sources.isEmpty else {
    throw .usage("a service needs a source, as in `oddstop service nba`, or `sources` in the config")
  }
  guard !settings.sources.contains(where: { $0 == "-" || $0 == "/dev/stdin" || $0.hasPrefix("/dev/fd/") }) else {
    throw .usage("a service has no standard input; name a league, a server or a named pipe")
  }
  guard settings.duration == nil else {
    throw .usage("a service runs until it is stopped; leave out --for, or `for` in the config")
  }
  // A feed does nothing until it is run.
  guard try Feeds(settings, clock: SystemClock()).sources.contains(where: \.kind.isLive) else {
    throw .usage("a service of files would end at once; name a live source, or run `oddstop watch` on them")
  }
  if let path = settings.recording, Paths.kind(of: Paths.parent(of: path)) != .directory {
    throw .failed("cannot record to \(path): there is no such folder")
  }
}
