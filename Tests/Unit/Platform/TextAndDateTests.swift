import OddsCore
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
  @Test func windows1252KeepsEveryByteOfACell() {
    #expect(String(sheetBytes: [0x80, 0x41, 0x81, 0xE9, 0x9D, 0x9F]) == "€A\u{81}é\u{9D}Ÿ")
  }

  @Test(arguments: [1, 3, 1023, 100_000], [false, true])
  func utf16IsReadAsSwiftReadsItWhereverItIsCut(pieceSize: Int, isBigEndian: Bool) throws {
    let broken: [UInt16] = [0xD83D, 0x41, 0xDE00, 0x42, 0xD83D, 0xD83D, 0xDE00]
    let units = [0xFEFF] + repeatElement("é한😀,".utf16 + broken + [0x0A], count: 600).joined()
    let bytes = units.flatMap { unit in (isBigEndian ? [8, 0] : [0, 8]).map { UInt8(truncatingIfNeeded: unit >> $0) } }
    var converter = try #require(UTF16Converter(start: bytes))
    var utf8: [UInt8] = []
    for start in stride(from: 0, to: bytes.count, by: pieceSize) {
      utf8 += converter.convert(Array(bytes[start...].prefix(pieceSize)))
    }
    #expect(utf8 == Array(String(decoding: units, as: UTF16.self).utf8))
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
