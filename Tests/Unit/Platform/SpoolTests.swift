import Platform
import Testing

@Suite struct SpoolTests {
  private let pieces = (0..<50).map { [UInt8](repeating: UInt8($0), count: $0 % 7 * 10) }

  private func roundTrip(_ spool: Spool) throws -> [[UInt8]] {
    try pieces.map(spool.append).reversed().map { try spool.bytes(in: $0) }.reversed()
  }

  @Test func givesBackWhatWentToItsFileAndWhatDidNot() throws {
    let file = try File.temporary()
    #expect(try roundTrip(Spool(mostInMemory: 100) { file }) == pieces)
    #expect(file.size >= pieces.joined().count - 160)
  }

  @Test func keepsAllInMemoryWhereThereIsNoFile() throws {
    #expect(try roundTrip(Spool(mostInMemory: 100) { throw SystemError(EROFS) }) == pieces)
  }

  @Test func keepsAllInMemoryWhereTheDiskIsFull() throws {
    #expect(try roundTrip(Spool(mostInMemory: 100) { try File("/dev/full", flags: O_RDWR) }) == pieces)
  }

  @Test func throwsWhereItsFileHasLostBytes() throws {
    let file = try File.temporary()
    let spool = Spool(mostInMemory: 0) { file }
    let ranges = pieces.map(spool.append)
    ftruncate(file.descriptor, 5)
    #expect(throws: SystemError.self) { try spool.bytes(in: ranges[1]) }
  }
}
