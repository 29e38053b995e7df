/// Input that cannot be used, with words that tell the user why and what to do.
public struct Mistake: Error, Equatable, CustomStringConvertible {
  public let description: String

  public init(_ description: String) { self.description = description }

  /// A word that is not one of `known`.
  public init(unknown kind: String, _ word: String, known: [String]) {
    let hint = word.closest(among: known).map { "did you mean \($0)?" } ?? "use one of \(known.joined(separator: ", "))"
    description = "unknown \(kind) \(word.quoted); \(hint)"
  }
}

extension RawRepresentable<String> where Self: CaseIterable {
  public static var names: [String] { allCases.map(\.rawValue) }

  public init(named name: String, kind: String) throws(Mistake) {
    guard let value = Self(rawValue: name.lowercased()) else { throw Mistake(unknown: kind, name, known: Self.names) }
    self = value
  }
}

extension CaseIterable where Self: Equatable, AllCases == [Self] {
  /// The case so many places on, going round.
  public func cycled(by steps: Int = 1) -> Self {
    let cases = Self.allCases
    return cases[((cases.firstIndex(of: self) ?? 0) + steps + cases.count) % cases.count]
  }
}
