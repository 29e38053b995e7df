import OddsFormats

/// What the start of a file shows, or that of the first one inside an archive.
package struct FileLook {
  /// A file that lists no match this early is taken for the quotes of another.
  private static let mostBytes = 4 << 20

  package let format: FileFormat?
  /// It has a header that is understood, or else odds below one that is not.
  package let isSheet: Bool
  /// It is blank, or in no format that the options read. A file that is damaged or cannot be opened may be in any.
  package let isForeign: Bool
  /// Sure only of a native file.
  let listsMatches: Bool

  package init(_ path: String, options: ReadingOptions = ReadingOptions()) {
    var hasFaults = false
    var listsMatches = false
    let reader = FileReader(options: options) { decoded, reader in
      hasFaults = hasFaults || decoded.skipped > 0
      listsMatches = listsMatches || decoded.events.contains { $0.fixture != nil }
      return reader.decoder.format == nil
        || reader.decoder.format == .native && !listsMatches && reader.bytesRead < Self.mostBytes
    }
    reader.seeksCatalogues = false
    do { try reader.read(path) } catch { hasFaults = true }
    format = reader.decoder.format
    isSheet = reader.decoder.isSheetOfOdds
    isForeign = hasFaults && reader.decoder.isForeign
    self.listsMatches = listsMatches
  }
}
