import OddsCore

/// The selected or the open match, in the market on show.
struct Subject {
  let key: MatchKey
  let fixture: Fixture
  let summary: Summary
  let books: PerOutcome<Book>
  let isStarred: Bool

  init(_ row: Page.Row) {
    key = row.key
    fixture = row.fixture
    summary = row.summary
    books = row.books
    isStarred = row.isStarred
  }

  init(_ detail: Page.Detail, market: Market) {
    key = detail.report.key
    fixture = detail.report.fixture
    summary = detail.report[market].summary
    books = detail.report.bestBooks(in: market)
    isStarred = detail.isStarred
  }
}
