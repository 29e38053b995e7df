import Analysis
import Linking
import OddsFormats
import Storage

extension StateFile {
  init(folder: String) {
    self.init(
      folder: folder,
      importers: [
        "state.json": { SavedState(json: $0, listing: "stars", "alerts") },
        "choices.json": { SavedState(json: $0, listing: "links") },
      ])
  }
}

extension SavedState {
  /// Nil unless all of it can be read, so that a file is never taken in with something left behind.
  fileprivate init?(json bytes: [UInt8], listing lists: StaticString...) {
    self.init()
    let isRead = try? JSONParser().parse(bytes) { json in
      guard json["version"].integer == 1, lists.allSatisfy({ json[$0].isArray }) else { return false }
      stars = json["stars"].elements.compactMap(NamedMatch.init)
      alerts = json["alerts"].elements.compactMap(SavedAlert.init)
      links = json["links"].elements.compactMap(SavedLink.init)
      books = Set(json["books"].elements.compactMap(\.string).map(Book.key))
      let listed = [json["stars"], json["alerts"], json["links"]].flatMap(\.elements)
      return stars.count + alerts.count + links.count == listed.count
    }
    if isRead != true { return nil }
  }

  /// The matches of the alerts and joins that were saved without teams. A file does not tell them, but a board can.
  var unnamed: Set<NamedMatch> {
    var matches = Set(alerts.filter { $0.target.teams == .unknown }.map(\.match))
    for link in links where link.verdict != .apart {
      if link.firstTeams == .unknown { matches.insert(link.first) }
      if link.secondTeams == .unknown { matches.insert(link.second) }
    }
    return matches
  }

  mutating func name(_ match: NamedMatch, _ teams: Teams) {
    for (index, alert) in alerts.enumerated() where alert.match == match && alert.target.teams == .unknown {
      alerts[index].target.teams = teams
    }
    for (index, link) in links.enumerated() {
      if link.first == match, link.firstTeams == .unknown { links[index].firstTeams = teams }
      if link.second == match, link.secondTeams == .unknown { links[index].secondTeams = teams }
    }
  }
}

extension Board {
  /// The teams that each of these matches first has, here or in the events that are about to be applied.
  func firstTeams(of matches: Set<NamedMatch>, before events: [Event]) -> [NamedMatch: Teams] {
    var sources = sources.map(\.source)
    var found: [NamedMatch: Teams] = [:]
    for match in matches {
      for key in match.keys(among: sources) where found[match] == nil {
        found[match] = ownFixture(of: key)?.teams
      }
    }
    var source = currentSource
    for event in events {
      switch event {
      case .session(let new): sources = new
      case .arrival(_, let new): source = new
      case .fixture(let id, let fixture) where sources.has(source):
        for name in sources[source].names(of: id) where matches.contains(name) && found[name] == nil {
          found[name] = fixture.teams
        }
      default: break
      }
    }
    return found
  }
}

extension NamedMatch {
  fileprivate init?(_ json: JSON) {
    guard let source = json["source"].string, let id = json["matchID"].matchID else { return nil }
    self.init(source: source, id: id)
  }
}

extension SavedAlert {
  fileprivate init?(_ json: JSON) {
    guard let match = NamedMatch(json), let market = json["market"].string.flatMap(Market.init),
      let line = json["line"].number.flatMap(Line.init),
      let selection = json["outcome"].string.flatMap({ Selection(named: $0, in: market) }),
      let price = json["price"].price
    else { return nil }
    let target = PriceTarget(
      Pick(selection, in: Bet(market), at: line), on: MatchKey(match.id), teams: Teams(json["teams"]), price: price,
      isBelow: json["below"].bool == true)
    self.init(target, on: match)
  }
}

extension SavedLink {
  fileprivate init?(_ json: JSON) {
    guard let first = NamedMatch(json["first"]), let second = NamedMatch(json["second"]),
      let verdict = json["verdict"].string.flatMap(LinkChoice.Verdict.init)
    else { return nil }
    self.init(
      first, second, verdict: verdict, firstTeams: Teams(json["firstTeams"]), secondTeams: Teams(json["secondTeams"]))
  }
}

extension Teams {
  fileprivate init(_ json: JSON) {
    let names = Array(json.elements.compactMap(\.string))
    self = names.count == 2 ? Teams(names[0], names[1]) : .unknown
  }
}
