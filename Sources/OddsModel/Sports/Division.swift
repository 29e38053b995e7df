/// Which of a country's leagues a name stands for.
public struct Division: Sendable {
  /// A league's name without its country, sport and season, and with its words in any order.
  private struct Title: Hashable {
    var stem: UInt64 = 0
    /// The 2 of "2. Bundesliga" and of "Serie B".
    var number: Int?

    init(_ words: some Sequence<Word>, countsLetters: Bool) {
      var saysLeague = false
      for word in words where !Division.fillers.contains(word) && !(word.isNumber && word.count > 1) {
        if let digit = Division.numbers[word], countsLetters || !word.isInitial {
          number = (number ?? 0) &* 10 &+ digit
        } else if Division.wordsForLeague.contains(word) || word.has("divis", at: 0) {
          saysLeague = true
        } else if LeagueVocabulary.countries[word] == nil || Division.codes.contains(word) {
          stem &+= word.code
        }
      }
      // League One is England's third tier, and "ENG.1" its first.
      if stem == 0, saysLeague { stem = 1 }
    }

    /// A league with no number is the first of its name.
    func hasNumber(of other: Title) -> Bool { number ?? 1 == other.number ?? 1 }
  }

  private let title: Title
  /// Its place among the leagues of its country, where the name is known.
  private let tier: Int?

  /// Nil where the name says no more than the country.
  public init?(_ league: String, in country: Circuit?) {
    // Among countries a letter is a group, as in the Nations League, which other sources leave out.
    let words = Word.all(in: league)
    let title = Title(words, countsLetters: country != nil || words.contains("serie"))
    guard title.stem != 0 || title.number != nil else { return nil }
    self.title = title
    tier = country.flatMap { Self.tiers[$0]?.firstIndex { $0.contains(title) } }
  }

  /// Two names may be neither the same nor another, as sponsors rename leagues.
  public func isSame(as other: Division) -> Bool {
    if let tier, let theirs = other.tier { return tier == theirs }
    return title.stem == other.title.stem && title.hasNumber(of: other.title)
  }

  public func isAnother(than other: Division) -> Bool {
    if let tier, let theirs = other.tier { return tier != theirs }
    return title.stem == other.title.stem && !title.hasNumber(of: other.title)
  }

  private static let fillers = Set(Word.all(in: "soccer football the de la republic"))
  private static let wordsForLeague = Set(Word.all(in: "league liga div"))

  private static let numbers = [Word: Int](listing: [
    (1, "1 one first 1st a"), (2, "2 two second 2nd ii b"), (3, "3 three third 3rd iii c"), (4, "4 d"), (5, "5"),
  ])

  /// These name a league as well as its country.
  private static let codes = Set(Word.all(in: "epl laliga eredivisie mls " + LeagueVocabulary.footballDataCodes))

  /// Each country's leagues, with the names of each.
  private static let tiers: [Circuit: [Set<Title>]] = {
    let lists: KeyValuePairs<Word, [String]> = [
      "england": [
        "premier, epl, e0", "championship, champ, e1", "league one, league1, e2", "league two, league2, e3",
        "national, ec",
      ],
      "scotland": ["premiership, premier, sc0", "championship, sc1", "league one, sc2", "league two, sc3"],
      "germany": ["bundesliga, bundesliga 1, d1", "bundesliga 2, bundesliga2, d2", "3 liga, liga3"],
      "italy": ["serie a, i1", "serie b, i2", "serie c"],
      "spain": [
        "laliga, la liga, primera, sp1", "laliga2, laliga 2, la liga 2, segunda, sp2",
        "liga f, liga f women, primera women, primera femenina",
      ],
      "france": ["ligue 1, f1", "ligue 2, f2", "national"],
      "netherlands": ["eredivisie, n1", "eerste divisie"],
      "belgium": ["pro, jupiler, jupiler pro, b1", "challenger pro"],
      "portugal": ["primeira, liga, p1", "liga 2, segunda, ligapro", "liga 3"],
      "turkey": ["super lig, super, t1", "1 lig"],
      "greece": ["super, g1", "super 2"],
      "austria": ["bundesliga", "2 liga"],
      "switzerland": ["super", "challenge"],
      "sweden": ["allsvenskan", "superettan"],
      "norway": ["eliteserien", "obos ligaen"],
      "czech": ["first league, 1 liga, chance, fortuna", "2 liga, fnl, chnl"],
      "poland": ["ekstraklasa", "1 liga"],
      "israel": ["premier, ligat ha al", "leumit"],
      "japan": ["j, j1", "j2", "j3"],
      "usa": ["mls, major", "usl championship"],
      "mexico": ["mx", "expansion, expansion mx"],
      "argentina": ["primera, profesional", "primera nacional, primera b nacional, nacional b", "primera b"],
      "brazil": ["serie a", "serie b", "serie c"],
      "colombia": ["primera, primera a", "primera b"],
      "uruguay": ["primera", "segunda"],
    ]
    return lists.reduce(into: [:]) { tiers, list in
      guard let country = LeagueVocabulary.countries[list.key] else { return assertionFailure("an unknown country") }
      tiers[country] = list.value.map { names in
        Set(names.split(separator: ",").map { Title(Word.all(in: String($0)), countsLetters: true) })
      }
    }
  }()
}
