import OddsFeeds
import OddsFormats
import Providers
import Upstreams

/// What follows from the answers to `oddstop setup`.
struct SetupPlan {
  /// A month's, on The Odds API's free plan.
  private static let freeCredits = 500

  let region: Region
  let leagues: [String]
  /// By The Odds API's keys, where it has them.
  let books: [String]
  /// Nil with no key, and with one in the environment.
  var keyFile: String?
  var usState: String?

  /// The user's own, a sharp one, and as many others as cost nothing more, since they all inform the fair price.
  var bookmakers: [String] {
    let wanted = books.filter(Region.lists) + [Region.sharpBook]
    let all = (wanted + region.books).distinct
    return Array(all.prefix(Region.count(forBooks: Set(wanted).count) * Region.booksForOnePrice))
  }

  var config: String {
    func list(_ words: [String]) -> String { "[" + words.map(Self.quoted).joined(separator: ", ") + "]" }
    let members: KeyValuePairs = [
      "version": String(Config.version), "sources": list(leagues), "odds": Self.quoted(region.odds.rawValue),
      "bookmakers": list(bookmakers), "key-file": keyFile.map(Self.quoted), "us-state": usState.map(Self.quoted),
    ]
    return "{\n" + members.compactMap { name, value in value.map { "  \"\(name)\": \($0)" } }.joined(separator: ",\n")
      + "\n}\n"
  }

  var cost: String {
    let covered = leagues.flatMap(League.all(named:)).count(where: \.isAtOddsAPI)
    guard covered > 0 else { return "The Odds API has none of these leagues, so they cost no credits." }
    let price = Market.gameLines.count * Region.count(forBooks: bookmakers.count)
    let pace = CreditAccount.pace(of: Array(repeating: price, count: covered), from: Self.freeCredits)
    return "A poll of \(covered.counting("league")) in three markets costs \((price * covered).counting("credit")). "
      + "At one every \(pace.interval.brief), the free \(Self.freeCredits) a month last about \(Int(pace.lasts.seconds / 3600)) hours of watching. "
      + "Polls come faster in the hour before a start, so if you watch only then, \(Int(pace.least.seconds / 3600)) hours. "
      + "Props cost about 5 more a game, and only when you press x."
  }

  var sharpBook: String {
    "Pinnacle is the sharp book that fair prices lean on. It is among \"bookmakers\" in the config, where "
      + "\(Region.booksForOnePrice) books cost as much as one."
  }

  private static func quoted(_ text: String) -> String {
    var writer = JSONWriter()
    writer.write(nil, text)
    return String(decoding: writer.bytes, as: UTF8.self)
  }
}
