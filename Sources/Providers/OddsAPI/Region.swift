import OddsModel

/// Where a user bets, with the keys that The Odds API has for the books there.
package enum Region: String, CaseIterable, Sendable {
  case us, uk, eu, au

  /// So many named books cost as much as a region.
  package static let booksForOnePrice = 10
  package static let sharpBook = "pinnacle"

  /// Those that say most about a fair price come first.
  package var books: [String] {
    let keys =
      switch self {
      case .us:
        """
        draftkings fanduel betmgm betonlineag betrivers bovada williamhill_us fanatics lowvig betus mybookieag espnbet \
        hardrockbet ballybet betparx betanysports fliff novig prophetx
        """
      case .uk:
        """
        betfair_ex_uk smarkets williamhill paddypower skybet ladbrokes_uk betvictor unibet_uk betway coral sport888 \
        betfair_sb_uk boylesports casumo grosvenor leovegas livescorebet virginbet matchbook
        """
      case .eu:
        """
        pinnacle betfair_ex_eu onexbet marathonbet betsson nordicbet williamhill sport888 coolbet unibet_nl unibet_fr \
        unibet_it betclic_fr tipico_de winamax_de winamax_fr betvictor everygame gtbets suprabets matchbook
        """
      case .au: "betfair_ex_au sportsbet tab ladbrokes_au pointsbetau neds unibet betr_au betright playup tabtouch"
      }
    return keys.split(separator: " ").map(String.init)
  }

  package var odds: OddsFormat { self == .us ? .american : .decimal }

  /// How many regions so many named books are charged as.
  package static func count(forBooks books: Int) -> Int { (books + booksForOnePrice - 1) / booksForOnePrice }

  package static func lists(_ key: String) -> Bool { allCases.contains { $0.books.contains(key) } }

  /// The key of a book as one who bets here would name it: Ladbrokes is `ladbrokes_uk` in Britain.
  package func key(ofBook name: String) -> String? {
    let book = Book(name)
    let local =
      books.first { $0 == name } ?? books.first { Book($0) == book || Book("\(name) \(rawValue)") == Book($0) }
    let begun = books.filter {
      Book($0).code?.lowercased() == book.key || book.key.count > 3 && Book($0).starts(with: book.key)
    }
    return local ?? Self.key(ofBook: name) ?? (begun.count == 1 ? begun[0] : nil)
  }

  /// The service's key for a book that the user has named in any way.
  static func key(ofBook name: String) -> String? {
    let keys = allCases.flatMap(\.books)
    return keys.first { $0 == name } ?? keys.first { Book($0) == Book(name) }
  }
}
