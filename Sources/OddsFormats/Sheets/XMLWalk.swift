import CExpat
import OddsModel

/// Walks an XML document with expat. Names come without their prefixes.
///
/// The pointers are sound because expat calls back only during `XML_Parse`, while this object and the bytes are alive.
final class XMLWalk {
  enum Step {
    case open(Substring, attributes: [Substring: String])
    /// With the text since the last tag.
    case close(Substring, text: String)
  }

  private let parser = XML_ParserCreate(nil)
  private let visit: (Step) throws(Mistake) -> Void
  private var text: [UInt8] = []
  private var mistake: Mistake?

  private init(visit: @escaping (Step) throws(Mistake) -> Void) { self.visit = visit }

  deinit { XML_ParserFree(parser) }

  static func walk(_ bytes: [UInt8], visit: (Step) throws(Mistake) -> Void) throws(Mistake) {
    let mistake = withoutActuallyEscaping(visit) { XMLWalk(visit: $0).parse(bytes) }
    if let mistake { throw mistake }
  }

  private func parse(_ bytes: [UInt8]) -> Mistake? {
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetElementHandler(
      parser,
      { owner, name, pairs in
        var attributes: [Substring: String] = [:]
        var pair = pairs
        while let key = pair?[0], let value = pair?[1] {
          attributes[XMLWalk.localName(key)] = String(cString: value)
          pair = pair?.advanced(by: 2)
        }
        XMLWalk.owner(owner)?.take(.open(XMLWalk.localName(name), attributes: attributes))
      },
      { owner, name in
        guard let walk = XMLWalk.owner(owner) else { return }
        walk.take(.close(XMLWalk.localName(name), text: String(decoding: walk.text, as: UTF8.self)))
      })
    XML_SetCharacterDataHandler(parser) { owner, start, count in
      XMLWalk.owner(owner)?.text += UnsafeRawBufferPointer(start: start, count: Int(count))
    }
    // No workbook has one, and its entities could expand without end.
    XML_SetStartDoctypeDeclHandler(parser) { owner, _, _, _, _ in
      XMLWalk.owner(owner)?.stop(Mistake("the workbook is damaged: it has a DOCTYPE"))
    }
    let status = bytes.withUnsafeBytes {
      XML_Parse(parser, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32(clamping: $0.count), 1)
    }
    guard mistake == nil, status != XML_STATUS_OK else { return mistake }
    return Mistake(
      "the workbook is damaged: \(XML_ErrorString(XML_GetErrorCode(parser)).map { String(cString: $0) } ?? "bad XML")")
  }

  private static func owner(_ pointer: UnsafeMutableRawPointer?) -> XMLWalk? {
    pointer.map { Unmanaged<XMLWalk>.fromOpaque($0).takeUnretainedValue() }
  }

  private static func localName(_ name: UnsafePointer<CChar>?) -> Substring {
    let whole = name.map { String(cString: $0) } ?? ""
    return whole.utf8.lastIndex(of: UInt8(ascii: ":")).map { whole[whole.utf8.index(after: $0)...] } ?? whole[...]
  }

  private func take(_ step: Step) {
    text.removeAll(keepingCapacity: true)
    do { if mistake == nil { try visit(step) } } catch { stop(error) }
  }

  private func stop(_ reason: Mistake) {
    mistake = reason
    XML_StopParser(parser, 0)
  }
}
