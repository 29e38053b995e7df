import OddsModel

/// What the user has said about how to read files.
package struct ReadingOptions: Sendable {
  /// Nothing later than this is read.
  package var until: Instant?
  /// A time beyond this is in the future.
  package var now = Instant.distantFuture
  /// That of text with no byte order mark, by iconv's name.
  package var encoding = "UTF-8"
  package var dateOrder: DateOrder?
  /// That of the times in a sheet that name none.
  package var zone: Zone?
  package var columns = ColumnNames()
  /// For the links of books that have a site for each.
  package var usState: String?
  /// A followed pipe's own times do not move the board's clock.
  package var kind = Source.Kind.file
  package var replies: [ReplyFormat] = []
  /// Futures are read from saved replies even beside games.
  package var wantsFutures = false
  /// The rows of football-data become `SeasonMatch`es, which keep early and closing prices apart.
  package var splitsSeasons = false
  /// Set for a sheet that is not one of odds, whose rows are handed over as they are.
  package var rawSheet: RawSheet?

  package init() {}
}

package struct RawSheet: Sendable {
  /// With its article, as in "a model".
  package let name: String
  package let mostRows: Int
  package let noHeader: Mistake
  let isHeader: @Sendable ([String]) -> Bool

  package init(_ name: String, mostRows: Int, noHeader: Mistake, isHeader: @escaping @Sendable ([String]) -> Bool) {
    (self.name, self.mostRows, self.noHeader, self.isHeader) = (name, mostRows, noHeader, isHeader)
  }

  package static let model = RawSheet(
    "a model", mostRows: 100_000, noHeader: ModelSheet.noHeader, isHeader: ModelColumns.isHeader)
}

/// A decoder that gives no match until it has every reply, as a later one may complete an earlier or belong before it.
package protocol GatheringDecoder: RecordDecoder {}

/// How the saved replies of one provider are told and read.
package struct ReplyFormat: Sendable {
  package let title: String
  let recognises: @Sendable (JSON) -> Bool
  package let makeDecoder: @Sendable (ReadingOptions) -> any RecordDecoder

  package init(
    title: String, recognises: @escaping @Sendable (JSON) -> Bool,
    makeDecoder: @escaping @Sendable (ReadingOptions) -> any RecordDecoder
  ) {
    self.title = title
    self.recognises = recognises
    self.makeDecoder = makeDecoder
  }

  package var waitsForEnd: Bool { makeDecoder(ReadingOptions()) is any GatheringDecoder }
}

package enum FileFormat: Hashable, Sendable {
  case native, recording, betfair, sheet
  /// A place in `ReadingOptions.replies`.
  case reply(Int)

  init?(recognising json: JSON, replies: [ReplyFormat]) {
    if RecordingDecoder.recognises(json) {
      self = .recording
    } else if NativeDecoder.namesMatches(json) {
      self = .native
    } else if BetfairDecoder.recognises(json) {
      self = .betfair
    } else if let place = replies.firstIndex(where: { $0.recognises(json) }) {
      self = .reply(place)
    } else if json["odds"].isArray {
      self = .native
    } else {
      return nil
    }
  }

  static func known(replies: [ReplyFormat]) -> String {
    "oddstop reads its native JSON, its recordings, Betfair stream files, saved replies ("
      + replies.map(\.title).joined(separator: ", ")
      + "), football-data.co.uk CSV, and CSV or .xlsx sheets of odds; text is UTF-8 unless --encoding names another"
  }
}
