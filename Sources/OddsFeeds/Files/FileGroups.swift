import OddsFormats

/// Sorts files into the sources that linking needs: the saved replies of one provider are one source.
package struct FileGroups {
  private enum Origin: Hashable {
    case provider(FileFormat)
    case file(String)
    case others
  }

  package private(set) var paths: [[String]] = []

  /// With `splitsOthers`, each other file that lists matches is a source too. One that has only quotes goes with the
  /// one before it, or else the one after.
  package init(_ all: [String], options: ReadingOptions, splitsOthers: Bool) {
    let origins = all.map { Self.origin(of: $0, options: options, splitsOthers: splitsOthers) }
    let known = origins.compactMap { $0 }
    guard !known.contains(.provider(.recording)) else {
      paths = [all]
      return
    }
    var host = known.first { if case .provider = $0 { false } else { true } } ?? known.first ?? .others
    var places: [Origin: Int] = [:]
    for (path, own) in zip(all, origins) {
      if case .file = own, let own { host = own }
      let place = places[own ?? host] ?? paths.count
      if place == paths.count { paths.append([]) }
      places[own ?? host] = place
      paths[place].append(path)
    }
  }

  /// Nil for a file of quotes alone. A pipe cannot be looked into.
  private static func origin(of path: String, options: ReadingOptions, splitsOthers: Bool) -> Origin? {
    let other: Origin = splitsOthers ? .file(path) : .others
    guard FileReader.canReadTwice(path) else { return other }
    let look = FileLook(path, options: options)
    return switch look.format {
    case .native: look.listsMatches ? other : nil
    case .sheet: other
    case let format?: .provider(format)
    case nil: nil
    }
  }
}
