import OddsModel

/// What one column holds, as far as its title tells.
struct Heading {
  enum Role: Hashable {
    case field(NativeField)
    case date
    /// Both teams in one cell.
    case game
    /// When the prices were taken.
    case taken
    case score(Selection)
    /// Whether the score is after overtime.
    case overtime
    /// With no market, that of the row, or else the moneyline. With no side, that of the row's label.
    case price(Market?, Selection?)
    /// With a side, that side's own handicap.
    case line(Market?, Selection?)
    case label(Selection?)
    case ignored
  }

  enum Stage { case open, plain, close }

  /// Whole titles that mean a native column, whatever their words say.
  private static let aliases: [String: Role] = {
    let lists: KeyValuePairs<Role, String> = [
      .field(.matchID): "id gameid eventid fixtureid", .field(.teamA): "home hometeam ht team1 player1",
      .field(.teamB): "away awayteam at team2 player2 visitor",
      .field(.startTime): "start kickoff datetime commencetime kickofftime ko",
      .field(.league): "div division competition", .field(.teamAOdds): "1 homeodds oddshome odds1 homewin homeprice h",
      .field(.drawOdds): "x draw oddsdraw oddsx tie drawprice d",
      .field(.teamBOdds): "2 awayodds oddsaway odds2 awaywin awayprice a",
      .field(.overOdds): "over", .field(.underOdds): "under", .field(.bookmaker): "book bookie sportsbook",
      .date: "date matchdate day",
      .score(.teamA): "fthg hg homefinal homefinalscore", .score(.teamB): "ftag ag awayfinal awayfinalscore",
      .overtime: "overtime ot aet extratime",
      .ignored: "ignore",
    ]
    return Dictionary(
      uniqueKeysWithValues: lists.flatMap { role, list in list.split(separator: " ").map { (String($0), role) } })
  }()

  let title: String
  private(set) var role: Role?
  /// Of two columns with one role, the lower is taken.
  var rank = 0
  /// Its title was the user's, or a native name, and so needs no check against its cells.
  private(set) var isCertain = true
  private(set) var book = ""
  private(set) var stage = Stage.plain
  private(set) var fixedLine: Line?
  /// For a column of times.
  private(set) var zone: Zone?
  /// Its title says that it holds odds, though perhaps not ones to bet at.
  private(set) var namesOdds = false
  /// Its title says that it holds something else.
  private(set) var namesOtherFigures = false

  /// Its title is a name and no more, so it may be one book's price for the outcome that its row names.
  private(set) var mayBeBook = false

  /// `meaning` is the name that the user gave it with `--columns`.
  init(_ title: String, meaning: String? = nil) {
    self.title = title
    // A spreadsheet may have taken the titles 1 and 2 for numbers.
    let name = Cell(meaning ?? title)?.number?.trimmed(2) ?? (meaning ?? title).looseName
    // A sheet's links are to wherever its prices were read, and not to a bet slip.
    if let field = NativeField(loosely: name), !field.isLink {
      role = .field(field)
    } else if let known = Self.aliases[name] {
      role = known
      rank = 1
    } else if title.utf8.count <= 100 {
      read(title: meaning ?? title)
      isCertain = meaning != nil
    }
    if holdsTimes { zone = [meaning, title].lazy.compactMap { $0.flatMap(SheetZone.split) }.first?.zone }
    if meaning != nil { rank = -1 }
  }

  var isChosen: Bool { rank < 0 }

  private var holdsTimes: Bool { [.date, .taken, .field(.startTime), .field(.time)].contains(role) }

  /// A zone is left out only of the title of a time. In any other, ET may be extra time and "local" the home side.
  private mutating func read(title: String) {
    var time = self
    if let rest = SheetZone.split(title)?.rest { time.read(HeadingWords(rest)) }
    if time.holdsTimes { self = time } else { read(HeadingWords(title)) }
  }

  private mutating func read(_ words: HeadingWords) {
    let sides = [(HeadingWords.Word.home, Selection.teamA), (.draw, .draw), (.away, .teamB)].filter { words.has($0.0) }
      .map(\.1)
    namesOdds = words.has(.price) || words.has(.moneyline) && !words.has(.other)
    namesOtherFigures = !namesOdds && (words.has(.other) || words.has(.score) || words.has(.line) || words.has(.id))
    rank = 2 + words.words.count + 2 * words.rest.count
    guard sides.count < 2 else { return }
    role = describing(words, side: sides.first)
    if role == nil, !words.has(.other) { role = pricing(words, side: sides.first) }
  }

  /// The roles that say something of the match, or of the row.
  private mutating func describing(_ words: HeadingWords, side: Selection?) -> Role? {
    if let side {
      if words.has(.label), words.isWithin([.label, .team, .home, .away]) { return .label(side) }
      guard side != .draw else { return nil }
      if words.has(.score), words.isWithin([.score, .team, .home, .away]) {
        // In Australian football the goals are only part of the score.
        if !title.looseName.contains("score") { rank += 2 }
        return .score(side)
      }
      guard words.has(.team) || words.has(.id), words.isWithin([.team, .id, .home, .away]) else { return nil }
      if words.has(.id) { rank += 2 }
      return .field(side == .teamA ? .teamA : .teamB)
    }
    if words.has(.updated) || words.has(.taken), !words.has(.id), !words.has(.start), !words.has(.game),
      !words.has(.label)
    {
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
    return title.looseName == "teams" ? .game : .label(nil)
  }

  private mutating func pricing(_ words: HeadingWords, side: Selection?) -> Role? {
    let allowed: Set<HeadingWords.Word> = [
      .home, .draw, .away, .over, .under, .price, .line, .moneyline, .spread, .total, .open, .close, .filler, .team,
      .label, .game,
    ]
    let isTotal = words.has(.total) || words.has(.over) || words.has(.under)
    // A total that names a team is that team's own.
    guard words.words.subtracting(isTotal ? [.score] : []).isSubset(of: allowed), !isTotal || side == nil else {
      return nil
    }
    book = words.rest.joined(separator: " ")
    stage = words.has(.close) ? .close : words.has(.open) ? .open : .plain
    fixedLine = words.number.flatMap(Line.init)
    if words.has(.line) { rank -= 2 }
    if isTotal {
      guard words.has(.over) != words.has(.under), !words.has(.line) || words.has(.price) else {
        return words.has(.price) ? nil : .line(.total, nil)
      }
      return .price(.total, words.has(.over) ? .teamA : .teamB)
    }
    guard fixedLine == nil else { return nil }
    if words.has(.spread) || words.has(.line) && !words.has(.moneyline) {
      let market: Market? = words.has(.spread) ? .spread : nil
      return !words.has(.price) ? .line(market, side) : side.map { .price(.spread, $0) }
    }
    mayBeBook = side == nil && !book.isEmpty && stage == .plain && !words.has(.team)
    guard side != nil || words.has(.price) && book.isEmpty else { return nil }
    return .price(words.has(.moneyline) ? .moneyline : nil, side)
  }
}

/// What `--columns` says: for each column, by its title, the name to read it by.
package struct ColumnNames: Sendable {
  private(set) var meanings: [String: String] = [:]

  package init() {}

  /// Takes `FIELD=COLUMN,...`.
  package mutating func add(_ text: String) throws(Mistake) {
    for (field, title) in try Self.pairs(in: text, like: "home=casa,away=fora,1=odd_casa") {
      guard Heading(title, meaning: field).role != nil else {
        let usual = [
          "home", "away", "game", "date", "time", "1", "x", "2", "book", "league", "taken", "market", "outcome",
          "price", "line", "home_spread", "total", "over", "under", "ignore",
        ]
        throw Mistake(unknown: "field", field, known: usual)
      }
      meanings[Self.key(of: title)] = field
    }
  }

  /// What `--columns` says, whatever kind of sheet it is for.
  package static func pairs(in text: String, like example: String) throws(Mistake) -> [(field: String, title: String)] {
    try text.split(separator: ",").map { part throws(Mistake) in
      let pair = part.split(separator: "=", maxSplits: 1).map(\.trimmed)
      guard pair.count == 2 else { throw Mistake("\(text.quoted) must be FIELD=COLUMN pairs, as in \(example)") }
      return (pair[0], pair[1])
    }
  }

  func heading(_ title: String) -> Heading { Heading(title, meaning: meanings[Self.key(of: title)]) }

  static func key(of title: String) -> String { title.looseName.isEmpty ? title : title.looseName }
}
