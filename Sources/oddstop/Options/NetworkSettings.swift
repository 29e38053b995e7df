import OddsFeeds
import OddsModel
import Platform
import Providers
import Storage
import Wire

/// A value for every source, and others for single providers.
struct PerProvider<Value: Sendable>: Sendable {
  /// Stands for the servers of the native feed.
  static var server: String { "server" }

  private var usual: Value?
  private var named: [String: Value] = [:]

  subscript(provider: Provider?) -> Value? { named[provider?.name ?? Self.server] ?? usual }

  /// Takes `VALUE` or `PROVIDER=VALUE`.
  mutating func set(_ text: String, reading read: (String) throws(Mistake) -> Value) throws(Mistake) {
    let name = text.prefix { $0.isLetter || $0 == "-" }.lowercased()
    let rest = text.dropFirst(name.count)
    guard rest.first == "=" else {
      usual = try read(text)
      return
    }
    let known = Provider.all.map(\.name) + [Self.server]
    guard known.contains(name) else { throw Mistake(unknown: "provider", name, known: known) }
    named[name] = try read(String(rest.dropFirst()))
  }
}

/// How the user wants live sources to be reached.
struct NetworkSettings: Sendable {
  var baseURL = PerProvider<Address>()
  var streamURL = PerProvider<Address>()
  var interval = PerProvider<Interval>()
  var caFile: String?
  var isLean = false
  var odds = OddsFormat.decimal
  var usState: String?
  /// The values of providers' own flags, by name.
  var choices: [String: String] = [:]
  var tokenFile: String?
  var onReply: ReplyHandler?
  private(set) var token: String?
  private var keys: [String: String] = [:]
  private let credits = CreditAccount()

  /// With no provider, for a server of the native feed.
  func options(for provider: Provider?) -> SourceOptions {
    var options = SourceOptions()
    options.baseURL = baseURL[provider]
    options.streamURL = streamURL[provider]
    options.interval = interval[provider]
    options.caFile = caFile
    if let provider { options.secret = keys[provider.name] } else { options.secret = token }
    options.credits = credits
    options.isLean = isLean
    options.odds = odds
    options.usState = usState
    options.onReply = onReply
    return options
  }

  /// Every key and token, and whatever may be one in an address.
  var secrets: [String] {
    let addresses = (Provider.all + [nil]).compactMap { baseURL[$0] }
    return Array(keys.values) + [token].compactMap { $0 } + addresses.flatMap(\.secrets)
  }

  /// Secrets come from a file or the environment, never from a flag, which any user of the machine can see.
  mutating func readSecrets() throws(Mistake) {
    token = try Self.secret(file: tokenFile, variable: "ODDSTOP_TOKEN")
    for provider in Provider.all {
      guard let secret = provider.secret else { continue }
      keys[provider.name] = try Self.secret(file: choices[secret.fileFlag], variable: secret.variable)
    }
  }

  private static func secret(file: String?, variable: String) throws(Mistake) -> String? {
    var text = environment(variable)
    if let file {
      do { text = String(decoding: try File(file).readToEnd(limit: 4096), as: UTF8.self) } catch {
        throw Mistake("\(file): \(error)")
      }
    }
    guard let secret = text?.trimmed else { return nil }
    guard (1...1024).contains(secret.utf8.count), secret.utf8.allSatisfy({ (32...126).contains($0) }) else {
      throw Mistake("\(file ?? variable) must hold one line of plain ASCII text")
    }
    return secret
  }
}
