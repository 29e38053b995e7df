import OddsFormats
import Platform

/// The user's config file: JSON with the flags' names as keys. It is only ever read.
struct Config {
  static let version: Int64 = 1

  private(set) var choices: [Choice] = []
  private(set) var sources: [String] = []

  /// Nil where none was named and the usual one does not exist.
  init?(path named: String?, orIn folder: String?, profile: String?) throws(Mistake) {
    let usual = folder.map { $0 + "/config.json" }
    guard let path = named ?? usual, named != nil || Paths.kind(of: path) != nil else {
      if let profile {
        throw Mistake(
          "--profile \(profile) needs a config file; there is none at \(usual ?? "~/.config/oddstop/config.json")")
      }
      return nil
    }
    let bytes: [UInt8]
    do { bytes = try File(path).readToEnd(limit: 1 << 20).withoutByteOrderMark } catch {
      throw Mistake("\(path): \(error)")
    }
    guard bytes.contains(where: { $0 > 32 }) || profile != nil else { return nil }
    var isParsed = false
    do {
      try JSONParser().parse(bytes) { json throws(Mistake) in
        isParsed = true
        try read(json, profile: profile, path: path)
      }
    } catch {
      throw Mistake("\(path): \(error)" + (isParsed ? "" : "; look for a missing or spare comma or quotation mark"))
    }
  }

  private mutating func read(_ json: JSON, profile: String?, path: String) throws(Mistake) {
    guard json["version"].integer ?? Self.version == Self.version else {
      throw Mistake("version: this oddstop reads only version \(Self.version)")
    }
    try add(json, prefix: "", path: path)
    guard let profile = profile ?? json["profile"].string else { return }
    guard let section = json["profiles"].members.first(where: { $0.key.string == profile })?.value else {
      let known = json["profiles"].members.compactMap(\.key.string)
      throw known.isEmpty ? Mistake("it has no profiles") : Mistake(unknown: "profile", profile, known: known)
    }
    try add(section, prefix: "profiles.\(profile).", path: path)
  }

  private mutating func add(_ section: JSON, prefix: String, path: String) throws(Mistake) {
    guard section.isObject else {
      throw Mistake("\(prefix.isEmpty ? "it" : String(prefix.dropLast())) must be a JSON object")
    }
    for (key, json) in section.members where !json.isNull {
      let name = key.string ?? ""
      if prefix.isEmpty, ["version", "profiles"].contains(name) { continue }
      let values =
        json.isObject
        ? json.members.map { ($0.key.string ?? "") + "=" + ($0.value.string ?? "") }
        : json.oneOrMany.map { $0.string ?? $0.bool.map(String.init) }
      guard !values.contains(nil) else { throw Mistake("\(prefix)\(name): must be text, a number, true or false") }
      guard name != "sources" else {
        sources = values.compactMap { $0 }
        continue
      }
      guard
        let option = Option.all.first(where: {
          $0.name == name && !["help", "version", "config", "check"].contains(name)
        })
      else {
        let guess = name.closest(among: Option.all.map(\.name) + ["sources", "profiles"])
        let hint = guess.map { "did you mean \($0)?" } ?? "keys are the names of the flags"
        throw Mistake("unknown key \((prefix + name).quoted); \(hint)")
      }
      if option.gathers { choices.removeAll { $0.option.name == name } }
      let texts = values.compactMap { $0 }
      choices += (option.kind == .list ? [texts.joined(separator: ",")] : texts).map {
        Choice(option: option, value: $0, place: "\(path): \(prefix)\(name)")
      }
    }
  }
}
