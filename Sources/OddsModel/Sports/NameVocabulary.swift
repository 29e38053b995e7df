/// What a word does in a team's name.
public enum Role: UInt8, Sendable {
  /// It tells teams apart.
  case plain
  /// Many teams share it, and two teams of one town differ by it: City, United, Real.
  case common
  /// It makes another college of the word before it: State, Tech.
  case suffix
  /// It makes another college or country of the word beside it: North, Eastern.
  case compass
  /// The kind of club or school, which is often left out: FC, University.
  case form
  /// Of, the.
  case particle
  /// It may make the listing another bet or another team's: 1H, and whatever is in brackets and not known.
  case mark

  public var isOptional: Bool { self == .form || self == .particle }
}

public enum Squad: UInt8, Sendable {
  case first, second, third
  /// Not the team's result at all, as in "Arsenal (Corners)" and simulated games.
  case other
}

/// The words that mean the same in any league.
public enum NameVocabulary {
  public enum Meaning: Sendable {
    case role(Role)
    case spelling(of: Word, Role)
    /// A form or particle among clubs, but a place in North America: SC, LA.
    case abroad(Role)
    case phrase(Word, Word)
    case women, men, youth, game, placeholder
    case squad(Squad)
  }

  public static let meanings = [Word: Meaning](
    listing: [
      (.role(.particle), "of the and at de del da do di der du van von"),
      (.abroad(.particle), "la le el al los las"),
      (.role(.form), "college university"),
      (
        .abroad(.form), "ac ad as bc bk ca cd cp cs ec fk hc if ik kv nk rc rcd sc sd sk ss ssc sv tsv ud ue us vfb vfl"
      ),
      (.abroad(.particle), "club clube calcio football futbol"),
      (.spelling(of: "fc", .form), "fc cf afc"),
      (.spelling(of: "university", .form), "univ"),
      (.spelling(of: "college", .form), "coll"),
      (.spelling(of: "st", .suffix), "st state saint"),
      (.role(.suffix), "tech a&m a&t poly christian baptist wesleyan methodist international atlantic pacific gulf"),
      (.role(.compass), "north south east west northern southern eastern western central middle upstate equatorial"),
      (.role(.compass), "northeast northwest southeast southwest northeastern northwestern southeastern southwestern"),
      (.spelling(of: "united", .common), "united utd"),
      (.role(.common), "city town county rovers wanderers rangers albion athletic wednesday forest villa real"),
      (.role(.common), "atletico deportivo sporting racing union inter olympique dynamo dinamo lokomotiv spartak"),
      (.role(.common), "cska sparta slavia borussia eintracht fortuna hapoel maccabi beitar san santa new republic"),
      (.phrase("united", "states"), "usa"), (.phrase("czech", "republic"), "czechia"),
      (.women, "women womens woman ladies wfc lfc femenino femenina feminino feminine feminin femminile frauen dames"),
      (.men, "men mens"),
      (.youth, "youth academy primavera juvenil"),
      (.squad(.second), "ii reserves reserve res jong"),
      (.squad(.third), "iii"),
      (.squad(.other), "corners bookings cards sets games srl esports legends"),
      (.game, "game gm"),
      (.role(.mark), "half halftime ht fh quarter qtr period inning innings set map frame regulation reg overtime ot"),
      (.role(.mark), "1h 2h h1 h2 1q 2q 3q 4q q1 q2 q3 q4 1p 2p 3p p1 p2 p3 f3 f5 f7 1st 2nd 3rd 4th 5th"),
      (.role(.mark), "series advance qualify penalties shootout shots fouls offsides goals points hits runs kills"),
      (.role(.mark), "rebounds assists threes blocks steals turnovers touchdowns yards sacks strikeouts errors saves"),
      (.role(.mark), "cyber virtual"),
      (.placeholder, "tbd tba tbc winner loser qualifier unknown"),
    ] + translations.map { (.spelling(of: Word($0.key), .plain), $0.value) })

  /// Places that English spells its own way, and the one nickname that is only a letter.
  private static let translations = [
    "munich": "munchen muenchen", "cologne": "koln koeln", "nuremberg": "nurnberg", "vienna": "wien",
    "prague": "praha", "warsaw": "warszawa", "moscow": "moskva", "kyiv": "kiev", "belgrade": "beograd",
    "bucharest": "bucuresti", "copenhagen": "kobenhavn", "gothenburg": "goteborg", "lisbon": "lisboa",
    "sevilla": "seville", "milan": "milano", "roma": "rome", "napoli": "naples", "athens": "athina",
    "turkey": "turkiye", "athletics": "a's",
  ]
}
