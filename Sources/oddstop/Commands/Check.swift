import OddsModel
import Platform
import Wire

/// `oddstop sources --check`. All are asked at once, and reported in the order given.
func runCheck(_ settings: Settings) async throws(Stop) {
  let clock = SystemClock()
  let words = settings.sources.isEmpty ? usualSources(settings, at: clock.wall) : try SourceWords(settings).all
  var limiters = Feeds.Limiters()
  let probes = try words.map { word throws(Stop) in
    try Probe(word, settings: settings, limiters: &limiters, clock: clock)
  }
  let secrets = Secrets(settings.network.secrets + words.compactMap(Address.init).flatMap(\.secrets))
  let folder = try settings.replyFolder.map { path throws(Stop) in try ReplyFolder(path, hiding: secrets) }

  let asking = probes.map { probe in Task { await probe.ask(within: settings.duration ?? .seconds(30)) } }
  var findings: [Finding] = []
  for task in asking {
    let finding = await task.value
    findings.append(finding)
    try output(finding.text(hiding: secrets).utf8)
  }
  if let folder {
    try folder.save(findings)
    warn("saved the replies in \(folder.path); the venues' terms limit sharing them")
  }
  let failed = findings.count(where: \.hasFailed)
  if failed > 0 { throw .failed("\(failed) of \(findings.count.counting("source")) failed") }
}

/// One league of each venue. A league out of season would say little.
private func usualSources(_ settings: Settings, at now: Instant) -> [String] {
  let inSeason = (4...10).contains(CivilTime(now).month) ? "mlb" : "nba"
  return settings.chosenVenues.compactMap { provider in
    let leagues = provider.leagues.map(\.key)
    return (leagues.contains(inSeason) ? inSeason : leagues.first).map { "\(provider.name):\($0)" }
  }
}
