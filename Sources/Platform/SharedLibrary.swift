/// A C library that is loaded when it is first needed, so that a run without it pays neither its time nor its memory.
/// Its functions are reached only through this object, and so cannot be called before they exist.
///
/// Sound, also as `@unchecked Sendable`: `Functions` and the symbols come from one list (see on_demand.h), so the table
/// is their addresses in order, typed by the headers whose soname was loaded. It is constant, and nothing is unloaded.
@dynamicMemberLookup package final class SharedLibrary<Functions: BitwiseCopyable>: @unchecked Sendable {
  /// A call for each frame of a socket goes through this, and is spared the key path.
  package let functions: Functions

  private init(_ functions: Functions) { self.functions = functions }

  package subscript<Function>(dynamicMember member: KeyPath<Functions, Function>) -> Function {
    functions[keyPath: member]
  }

  /// `host` is the library in whose Debian package it comes, where it has none of its own.
  package static func load(
    _ name: String, soversion: Int, symbols: UnsafePointer<CChar>, for purpose: String, shippedWith host: String? = nil
  ) -> Result<SharedLibrary, MissingLibrary> {
    func missing() -> Result<SharedLibrary, MissingLibrary> {
      let cause = dlerror().map { String(cString: $0) } ?? "no reason was given"
      return .failure(
        MissingLibrary(name: name, host: host ?? name, soversion: soversion, purpose: purpose, cause: cause))
    }
    guard let handle = dlopen("\(name).so.\(soversion)", RTLD_NOW | RTLD_LOCAL) else { return missing() }
    var addresses: [UnsafeMutableRawPointer] = []
    for symbol in String(cString: symbols).split(separator: " ") {
      guard let address = dlsym(handle, String(symbol)) else { return missing() }
      addresses.append(address)
    }
    return addresses.withUnsafeBytes { table in
      precondition(table.count == MemoryLayout<Functions>.size, "the symbols are those of another table")
      return .success(SharedLibrary(table.loadUnaligned(as: Functions.self)))
    }
  }
}

/// A library that is not installed, or lacks a function.
package struct MissingLibrary: Error, CustomStringConvertible {
  let name, host: String
  let soversion: Int
  let purpose: String
  let cause: String

  /// Debian names a package for its soname. One that was renamed, as libcurl4t64 was, still provides that name.
  private var debianPackage: String { host + (host.last?.isNumber == true ? "-" : "") + String(soversion) }

  package var description: String {
    "\(name) is needed for \(purpose); install the Debian package \(debianPackage) (\(cause))"
  }
}
