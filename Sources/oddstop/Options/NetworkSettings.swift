import OddsFeeds
import OddsModel
import Platform
import Providers
import Storage
import Upstreams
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
  /// Each is read when its provider is first needed, and only once, as its file may be a pipe.
  private let keyPairs = Locked<[String: KeyPair]>([:])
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

  /// Nil where the provider needs none, or the user has given none.
  func keyPair(for provider: Provider) throws(Mistake) -> KeyPair? {
    guard let names = provider.socket?.key else { return nil }
    if let known = keyPairs.withLock({ $0[provider.name] }) { return known }
    let pair = try KeyPair(namedBy: names)
    keyPairs.withLock { $0[provider.name] = pair }
    return pair
  }

  /// Every key and token, and whatever may be one in an address.
  var secrets: [String] {
    let addresses = (Provider.all + [nil]).compactMap { baseURL[$0] }
    let ids = Provider.all.compactMap { $0.socket?.key.flatMap { environment($0.idVariable)?.trimmed } }
    return Array(keys.values) + ids + [token].compactMap { $0 } + addresses.flatMap(\.secrets)
  }

  /// Secrets come from a file or the environment, never from a flag, which any user of the machine can see.
  mutating func readSecrets() throws(Mistake) {
    token = try Self.secret(file: tokenFile, variable: "ODDSTOP_TOKEN")
    for provider in Provider.all {
      guard let secret = provider.secret else { continue }
      keys[provider.name] = try Self.secret(file: choices[secret.fileFlag], variable: secret.variable)
    }
  }

  fileprivate static func secret(file: String?, variable: String) throws(Mistake) -> String? {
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

extension KeyPair {
  /// No message repeats a variable's value, since that may be the key itself.
  fileprivate init?(namedBy names: Provider.SocketKey) throws(Mistake) {
    let id = try NetworkSettings.secret(file: nil, variable: names.idVariable)
    let path = environment(names.fileVariable)
    guard id != nil || path != nil else { return nil }
    guard let id, let path else {
      throw Mistake(
        "\(id == nil ? names.idVariable : names.fileVariable) is not set; set both \(names.variables), or neither")
    }
    guard !path.contains("PRIVATE KEY") else {
      throw Mistake("\(names.fileVariable) holds the key itself; save that in a file, and give the file's path")
    }
    guard !path.hasPrefix("~") else { throw Mistake("\(names.fileVariable) starts with ~; give the whole path") }
    let place = "the file that \(names.fileVariable) names"
    let pem: [UInt8]
    do { pem = try File(path).readToEnd(limit: 64 << 10) } catch { throw Mistake("\(place): \(error)") }
    do { self.init(id: id, key: try SigningKey(pem: pem)) } catch { throw Mistake("\(place): \(error.reason)") }
  }
}
