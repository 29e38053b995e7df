import OddsModel

/// An .xlsx file, gathered from the entries of its archive in whatever order they come.
package struct Workbook {
  private var parts: [String: [UInt8]] = [:]
  private var size = 0

  package init() {}

  package var isPresent: Bool { parts["xl/workbook.xml"] != nil }

  static func otherKind(_ name: String) -> Mistake { Mistake("this is \(name); save it as CSV or .xlsx") }

  /// Whether an entry of an archive belongs to a workbook, and so is no file of its own.
  package static func owns(_ entry: String) throws(Mistake) -> Bool {
    if ["mimetype", "META-INF/manifest.xml"].contains(entry) { throw otherKind("an OpenDocument file") }
    if entry == "xl/workbook.bin" { throw otherKind("an .xlsb workbook") }
    return entry == "[Content_Types].xml"
      || ["xl/", "_rels/", "docProps/", "docMetadata/", "customXml/"].contains(where: entry.hasPrefix)
  }

  package mutating func append(_ bytes: [UInt8], to entry: String) throws(Mistake) {
    guard entry.hasPrefix("xl/"), entry.hasSuffix(".xml") || entry.hasSuffix(".rels") else { return }
    size += bytes.count
    guard size <= Limits.replyBytes else { throw Worksheet.tooLarge }
    parts[entry, default: []] += bytes
  }

  /// Each visible sheet as CSV, with a line for each of its rows.
  package func forEachSheet(_ body: (_ name: String, _ text: [UInt8]) -> Void) throws(Mistake) {
    var worksheet = Worksheet(strings: try sharedStrings(), formats: try formats())
    var paths: [String: String] = [:]
    try walk("xl/_rels/workbook.xml.rels") { step in
      guard case .open("Relationship", let attributes) = step, let id = attributes["Id"],
        let target = attributes["Target"]
      else { return }
      paths[id] = target.hasPrefix("/") ? String(target.dropFirst()) : "xl/" + target
    }
    var sheets: [(name: String, path: String)] = []
    try walk("xl/workbook.xml") { step in
      if case .open("workbookPr", let attributes) = step {
        worksheet.countsFrom1904 = ["1", "true"].contains(attributes["date1904"])
      }
      guard case .open("sheet", let attributes) = step, attributes["state"] ?? "visible" == "visible",
        let path = attributes["id"].flatMap({ paths.removeValue(forKey: $0) }),
        !sheets.contains(where: { $0.path == path })
      else { return }
      sheets.append((attributes["name"] ?? "", path))
    }
    for (name, path) in sheets { if let bytes = parts[path] { body(name, try worksheet.text(of: bytes)) } }
  }

  private func walk(_ part: String, visit: (XMLWalk.Step) -> Void) throws(Mistake) {
    if let bytes = parts[part] { try XMLWalk.walk(bytes, visit: visit) }
  }

  private func sharedStrings() throws(Mistake) -> [String] {
    var strings: [String] = []
    var run = RichText()
    try walk("xl/sharedStrings.xml") { step in
      run.follow(step)
      if case .close("si", _) = step { strings.append(run.take()) }
    }
    return strings
  }

  /// By the number of a cell's style.
  private func formats() throws(Mistake) -> [Worksheet.Format] {
    var codes: [String: String] = [:]
    var formats: [Worksheet.Format] = []
    var isInCellStyles = false
    try walk("xl/styles.xml") { step in
      switch step {
      case .open("numFmt", let attributes): codes[attributes["numFmtId"] ?? ""] = attributes["formatCode"]
      case .open("cellXfs", _): isInCellStyles = true
      case .close("cellXfs", _): isInCellStyles = false
      case .open("xf", let attributes) where isInCellStyles:
        let id = attributes["numFmtId"] ?? "0"
        formats.append(codes[id].map(Worksheet.Format.init(code:)) ?? Worksheet.Format(builtIn: Int(id) ?? 0))
      default: break
      }
    }
    return formats
  }
}

/// Text that comes in runs. Those that only say how it is pronounced are left out.
struct RichText {
  private var text = ""
  private var isPhonetic = false

  mutating func follow(_ step: XMLWalk.Step) {
    switch step {
    case .open("rPh", _): isPhonetic = true
    case .close("rPh", _): isPhonetic = false
    case .close("t", let run) where !isPhonetic: text += run
    default: break
    }
  }

  mutating func take() -> String { exchange(&text, with: "") }
}
