import OddsModel

/// A name, and what it has in brackets.
struct Brackets {
  private(set) var outside = ""
  /// The words that may make it another team or another bet, as the R of "Alder (R)" may.
  private(set) var remarks: [Word] = []

  /// American and Brazilian states, countries, and a neutral ground. Most sources leave them out.
  private static let places = Set(
    Word.all(
      in: """
        al ak az ar ca co ct dc de fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj nm ny nc nd oh ok or
        pa ri sc sd tn tx ut vt va wa wv wi wy ohio fla calif minn ill ac ap ba ce df es go mg pb pe pi pr rj rn ro rr rs se sp to
        alg arg aus aut bel bol bra bul can chi chn col cro cyp cze den ecu egy eng esp fin fra gbr ger gre hun irl isl
        isr ita jpn kaz kor ksa mar mex ned nir nor nzl par per pol por rou rsa rus sco srb sui svk svn swe tun tur uae
        ukr uru usa ven wal n neutral
        """))

  init(in text: String, competition: Competition) {
    guard text.utf8.contains(where: { $0 >= 0x80 || "([{".utf8.contains($0) }) else {
      outside = text
      return
    }
    var rest = text.folded[...]
    while let open = rest.firstIndex(where: "([{【".contains) {
      outside += rest[..<open]
      let inside = rest[open...].dropFirst().prefix { !")]}】".contains($0) }
      rest = rest[inside.endIndex...].dropFirst()
      let words = Word.all(in: String(inside))
      let isRank =
        words.allSatisfy(\.isNumber)
        && (competition.isPersonal || competition.circuit == .college || outside.trimmed.isEmpty)
      let isPitcher = competition.sport == .baseball && words.count == 2 && words[0].isInitial && !words[1].isNumber
      if !isRank, !isPitcher, !Self.places.contains(Word(lettersOf: String(inside))) { remarks += words }
    }
    outside += rest
  }
}
