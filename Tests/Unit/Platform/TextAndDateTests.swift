import OddsModel
import Platform
import Testing

@testable import OddsFormats

struct CalendarTests {
  @Test func everyDayIsTheOneThatTheCLibraryCounts() {
    let first = CivilTime(year: 1800, month: 1, day: 1).dayNumber
    let wrong = (first..<first + 401 * 366).first { dayNumber in
      let time = CivilTime(Instant(microseconds: Int64(dayNumber) * 86_400_000_000))
      return !time.isValid || time.dayNumber != dayNumber
    }
    #expect(wrong == nil)
  }

  @Test func theMomentBefore1970BelongsToTheDayBefore() {
    #expect(Instant(microseconds: -1).iso == "1969-12-31T23:59:59.999999Z")
  }

  @Test(arguments: [Instant.distantPast, .distantFuture])
  func theEndsOfTimeAreNoValidDate(instant: Instant) { #expect(!CivilTime(instant, in: .britain).isValid) }
}

struct EncodingTests {
  private func text(of bytes: [UInt8], in encoding: String, piece: Int = 1) throws -> (String, hasFaults: Bool) {
    let transcoder = try #require(Transcoder(from: encoding))
    let pieces = stride(from: 0, to: bytes.count, by: piece).map { Array(bytes[$0...].prefix(piece)) }
    return (String(decoding: (pieces + [[]]).flatMap(transcoder.convert), as: UTF8.self), transcoder.hasFaults)
  }

  @Test(
    arguments: [
      ("windows-1252", [0x80, 0x41, 0xE9], "€Aé"), ("shift_jis", [0x8B, 0x90, 0x90, 0x6C], "巨人"),
      ("windows-1258", [0x41, 0x42], "AB"), ("UTF-8", [0x41, 0xC3, 0xA9], "Aé"), ("UTF-8", [0x41, 0xE9, 0x42], "A�B"),
      ("UTF-8", [0x41, 0xC3], "A�"), ("windows-1252", [0x81, 0x41], "�A"),
    ] as [(String, [UInt8], String)])
  func whatIsNoCharacterIsMarkedAndTheRestIsRead(encoding: String, bytes: [UInt8], expected: String) throws {
    #expect(try text(of: bytes, in: encoding) == (expected, expected.contains("�")))
  }

  @Test(arguments: [1, 3, 1023, 100_000], [false, true])
  func utf16IsReadAsSwiftReadsItWhereverItIsCut(piece: Int, isBigEndian: Bool) throws {
    let broken: [UInt16] = [0xD83D, 0x41, 0xDE00, 0x42, 0xD83D, 0xD83D, 0xDE00]
    let units = [0xFEFF] + repeatElement("é한😀,".utf16 + broken + [0x0A], count: 600).joined()
    let bytes = units.flatMap { unit in (isBigEndian ? [8, 0] : [0, 8]).map { UInt8(truncatingIfNeeded: unit >> $0) } }
    let encoding = try #require(Transcoder.encoding(markedOn: bytes))
    #expect(try text(of: bytes, in: encoding, piece: piece) == (String(decoding: units, as: UTF16.self), true))
  }

  @Test func textLongerThanTheBufferIsWhole() throws {
    let euros = try text(of: Array(repeating: 0x80, count: 50_000), in: "windows-1252", piece: 50_000)
    #expect(euros == (String(repeating: "€", count: 50_000), false))
  }
}

struct FoldingTests {
  @Test(arguments: [
    ("Beşiktaş", "besiktas"), ("Bodø Łódź", "bodo lodz"), ("Gießen Næstved", "giessen naestved"),
    ("Đà Nẵng", "da nang"), ("İzmir Iğdır", "izmir igdir"), ("Þór Víðir", "thor vidir"), ("Jose\u{301}", "jose"),
    ("Ολυμπιακός", "ολυμπιακοσ"), ("Орёл", "орел"),
  ])
  func accentsAreFolded(name: String, plain: String) { #expect(name.folded == plain) }

  @Test(arguments: ["전북 현대", "ガンバ大阪", "алтай", "मुंबई"])
  func otherScriptsAreLeftAsTheyAre(name: String) { #expect(Array(name.folded.utf8) == Array(name.utf8)) }

  @Test func everyLatinLetterNamedAsAVariantFoldsToItsPlainLetter() {
    let missed = [0xC0...0x24F, 0x1E00...0x1EFF].joined().compactMap { Unicode.Scalar(UInt32($0)) }.filter { scalar in
      // As in "LATIN SMALL LETTER O WITH STROKE".
      let words = (scalar.properties.name ?? "").split(separator: " ")
      guard words.count > 5, words[2] == "LETTER", words[3].count == 1, words[4] == "WITH" else { return false }
      return String(scalar).withoutAccents != (words[1] == "SMALL" ? words[3].lowercased() : String(words[3]))
    }
    #expect(missed == [])
  }
}
