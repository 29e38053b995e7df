import OddsModel

/// What one column holds, as far as its title tells.
struct Heading {
  enum Role: Hashable {
    case field(NativeField)
    case date
    /// Both teams in one cell.
    case game
    /// What tells two games of the same teams and day apart.
    case gameNumber
    /// When the prices were taken.
    case taken
    case score(Selection)
    /// Whether the score is after overtime.
    case overtime
    /// With no market, that of the row, or else the moneyline. With no side, that of the row's label. The first side
    /// of a total is its over.
    case price(Market?, Selection?)
    case lay(Market?, Selection?)
    /// With a side, that side's own handicap.
    case line(Market?, Selection?)
    case label(Selection?)
    /// In a sheet with a row for each team: whom it played, and whether it was at home.
    case opponent, venue
    /// That of the league.
    case country
    case ignored
  }

  enum Stage: Comparable { case open, plain, close }

  /// Whole titles that mean one thing, whatever their words say.
  private static let aliases: [String: Role] = byWord([
    .field(.matchID): "id gameid eventid fixtureid",
    .field(.teamA): "home hometeam ht team1 player1",
    .field(.teamB): "away awayteam at team2 player2 visitor",
    .field(.startTime): "start kickoff datetime commencetime kickofftime ko",
    .field(.league): "div division competition",
    .field(.bookmaker): "book bookie sportsbook",
    .price(nil, .teamA): "1 homeodds oddshome odds1 homewin homeprice h",
    .price(nil, .draw): "x draw oddsdraw oddsx tie drawprice d",
    .price(nil, .teamB): "2 awayodds oddsaway odds2 awaywin awayprice a",
    .price(.total, .teamA): "over",
    .price(.total, .teamB): "under",
    .date: "date matchdate day",
    .score(.teamA): "fthg hg homefinal homefinalscore",
    .score(.teamB): "ftag ag awayfinal awayfinalscore",
    .overtime: "overtime ot aet extratime",
    .opponent: "opponent opp opponentname opponentteam oppteam",
    .venue: "vh ha homevisitor homeaway homeoraway ishome venue",
    .ignored: "ignore",
  ])

  /// The native names that other titles have a role for.
  private static let nativeRoles: [NativeField: Role] = [
    .teamAOdds: .price(nil, .teamA), .drawOdds: .price(nil, .draw), .teamBOdds: .price(nil, .teamB),
    .overOdds: .price(.total, .teamA), .underOdds: .price(.total, .teamB), .line: .line(nil, nil),
  ]

  /// As the sheet has it.
  let title: String
  /// What it is read as.
  let name: String
  /// The user gave that name, with `--columns`.
  let isChosen: Bool
  var role: Role?
  /// Of two columns with one role, the lower is taken.
  private(set) var rank = 0
  /// Its name leaves no doubt, as words that happen to fit do.
  var isCertain = true
  private(set) var isNative = false
  var book = ""
  var stage = Stage.plain
  var fixedLine: Line?
  /// For a column of times.
  private(set) var zone: Zone?
  /// Its title says that it holds odds, though perhaps not ones to bet at.
  private(set) var namesOdds = false
  /// Its title says that it holds something else.
  private(set) var namesOtherFigures = false
  /// Its title is a name and no more, so it may be one book's price for the outcome that its row names.
  private(set) var mayBeBook = false
  /// Its title is "team" or "player", with no side.
  private(set) var isTeam = false

  init(_ title: String, as name: String? = nil, isChosen: Bool = false) {
    self.title = title
    self.name = name ?? title
    self.isChosen = isChosen
    // A spreadsheet may have taken the titles 1 and 2 for numbers.
    let key = Cell(self.name)?.number?.trimmed(2) ?? self.name.looseName
    // A sheet's links are to wherever its prices were read, and not to a bet slip.
    if let field = NativeField(loosely: key), !field.isLink {
      role = Self.nativeRoles[field] ?? .field(field)
      isNative = true
    } else if let known = Self.aliases[key] {
      role = known
      rank = 1
    } else if self.name.utf8.count <= 100 {
      readName()
      isCertain = isChosen
    }
    if holdsTimes { zone = [self.name, title].lazy.compactMap(SheetZone.split).first?.zone }
    if isChosen { rank = -1 }
  }

  /// For a column whose meaning is known from its place.
  init(_ title: String, role: Role) {
    (self.title, name, isChosen) = (title, title, false)
    self.role = role
  }

  func read(as name: String) -> Heading { Heading(title, as: name, isChosen: isChosen) }

  var words: HeadingWords { HeadingWords(String(name.prefix(100))) }

  /// Its side is a 1 or a 2.
  var isNumbered: Bool { name.utf8.last.map("12".utf8.contains) == true }
  /// pandas saves an empty title as "Unnamed: 18".
  var isUntitled: Bool { name.isEmpty || name.hasPrefix("Unnamed") }

  private var holdsTimes: Bool { [.date, .taken, .field(.startTime), .field(.time)].contains(role) }

  /// A zone is left out only of the title of a time. In any other, ET may be extra time and "local" the home side.
  private mutating func readName() {
    var time = self
    if let rest = SheetZone.split(name)?.rest { time.read(HeadingWords(rest)) }
    if time.holdsTimes { self = time } else { read(words) }
  }

  private mutating func read(_ words: HeadingWords) {
    let isOther = words.has(.other) || words.has(.summary)
    namesOdds = words.has(.price) || words.has(.lay) || words.has(.moneyline) && !isOther
    namesOtherFigures = !namesOdds && (isOther || words.has(.score) || words.has(.line) || words.has(.id))
    rank = 2 + words.words.count + 2 * words.rest.count + (words.has(.id) && name.looseName.hasSuffix("id") ? 2 : 0)
    guard words.sides.count < 2 else { return }
    role = describing(words, side: words.sides.first) ?? (isOther ? nil : pricing(words, side: words.sides.first))
  }

  /// The roles that say something of the match, or of the row.
  private mutating func describing(_ words: HeadingWords, side: Selection?) -> Role? {
    if let side {
      if words.has(.label), words.isWithin([.label, .team, .home, .away]) { return .label(side) }
      guard side != .draw else { return nil }
      if words.has(.score), words.isWithin([.score, .team, .home, .away]) {
        // In Australian football the goals are only part of the score.
        if !name.looseName.contains("score") { rank += 2 }
        return .score(side)
      }
      guard words.has(.team) || words.has(.id), words.isWithin([.team, .id, .home, .away]) else { return nil }
      return .field(side == .teamA ? .teamA : .teamB)
    }
    if words.has(.updated) || words.has(.taken), ![.id, .start, .game, .label].contains(where: words.has) {
      // The book's own time says more than that of whoever fetched it.
      rank = words.has(.updated) ? 2 : 3
      return .taken
    }
    if words.has(.price), words.isWithin([.price, .date, .clock, .utc]), words.has(.date) || words.has(.clock) {
      return .taken
    }
    if words.has(.start) || words.has(.date) || words.has(.clock),
      words.isWithin([.start, .date, .clock, .game, .utc, .taken])
    {
      return words.has(.date) && !words.has(.clock) ? .date : .field(.startTime)
    }
    let simple: [(HeadingWords.Word, Role)] = [
      (.book, .field(.bookmaker)), (.market, .field(.market)), (.label, .label(nil)), (.subject, .field(.subject)),
      (.league, .field(.league)), (.sport, .field(.sport)),
    ]
    if let (_, role) = simple.first(where: { words.has($0.0) && words.isWithin([$0.0, .team, .id]) }) { return role }
    if words.has(.subject), words.isWithin([.subject, .label]) { return .field(.subject) }
    if words.has(.game), words.isWithin([.game, .id, .team]) { return words.has(.id) ? .field(.matchID) : .game }
    guard words.has(.team), words.isWithin([.team]) else { return nil }
    // Beside "Over", a player is whom the bet is on.
    if name.looseName.contains("player") { rank += 1 }
    isTeam = name.looseName != "teams"
    return isTeam ? .label(nil) : .game
  }

  private mutating func pricing(_ words: HeadingWords, side: Selection?) -> Role? {
    let allowed: Set<HeadingWords.Word> = [
      .home, .draw, .away, .over, .under, .price, .lay, .line, .moneyline, .spread, .total, .open, .close, .filler,
      .team, .label, .game,
    ]
    let isTotal = words.has(.total) || words.has(.over) || words.has(.under)
    // A total that names a team is that team's own.
    guard words.words.subtracting(isTotal ? [.score] : []).isSubset(of: allowed), !isTotal || side == nil else {
      return nil
    }
    book = words.rest.joined(separator: " ")
    stage = words.has(.close) ? .close : words.has(.open) ? .open : .plain
    fixedLine = words.number.flatMap(Line.init)
    let isPrice = words.has(.price) || words.has(.lay)
    let price = words.has(.lay) ? Role.lay : Role.price
    if words.has(.line) { rank -= 2 }
    if isTotal {
      guard words.has(.over) != words.has(.under), !words.has(.line) || isPrice else {
        return isPrice ? nil : .line(.total, nil)
      }
      return price(.total, words.has(.over) ? .teamA : .teamB)
    }
    guard fixedLine == nil else { return nil }
    if words.has(.spread) || words.has(.line) && !words.has(.moneyline) {
      return isPrice ? price(.spread, side) : .line(words.has(.spread) ? .spread : nil, side)
    }
    guard side != nil || book.isEmpty && (isPrice || words.has(.moneyline)) else {
      mayBeBook = !book.isEmpty && stage == .plain && !words.has(.team) && !words.has(.lay)
      return nil
    }
    return price(words.has(.moneyline) ? .moneyline : nil, side)
  }
}

extension [Heading] {
  /// The best column of those that fit.
  func best(where fits: (Heading) -> Bool) -> Int? {
    indices.filter { fits(self[$0]) }.min { self[$0].rank < self[$1].rank }
  }

  func column(_ role: Heading.Role) -> Int? { best { $0.role == role } }

  /// Nil unless each team has a column.
  var teamColumns: [Int]? {
    guard let home = column(.field(.teamA)), let away = column(.field(.teamB)) else { return nil }
    return [home, away]
  }

  /// A row names its teams, in two columns or in one.
  var hasGames: Bool { teamColumns != nil || column(.game) != nil }
}
