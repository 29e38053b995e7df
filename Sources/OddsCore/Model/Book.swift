import Platform

/// A bookmaker, as a small handle to a name that is stored once for the whole process.
package struct Book: Hashable, Sendable {
  let handle: UInt16

  /// The book of a quote that names none.
  package static let unnamed = Book(handle: 0)

  private static let register = Locked((names: [""], handles: ["": UInt16(0)]))

  private init(handle: UInt16) { self.handle = handle }

  /// Nil once `Limits.books` names are taken. Case makes no other book, so none can arbitrage with itself.
  package init?(_ name: String) {
    let key = name.lowercased()
    let handle = Self.register.withLock { register -> UInt16? in
      if let known = register.handles[key] { return known }
      guard register.names.count <= Limits.books else { return nil }
      register.handles[key] = UInt16(register.names.count)
      register.names.append(name)
      return register.handles[key]
    }
    guard let handle else { return nil }
    self.handle = handle
  }

  package static var allNames: [String] { register.withLock { Array($0.names.dropFirst()) } }

  /// " at apex", to follow a price.
  package var atName: String { self == .unnamed ? "" : " at \(name)" }

  package var name: String { Self.register.withLock { $0.names[Int(handle)] } }
}
