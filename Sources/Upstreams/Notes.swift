extension String {
  /// Those that there are, as one. Nil where there is none.
  package init?(notes: [String?], separator: String) {
    let present = notes.compactMap(\.self)
    guard !present.isEmpty else { return nil }
    self = present.joined(separator: separator)
  }
}
