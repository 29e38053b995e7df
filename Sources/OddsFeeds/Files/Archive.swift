import CArchive
import OddsModel
import Platform

/// Gives the next piece of some input, and nothing at its end.
typealias ByteSource = () throws(Mistake) -> [UInt8]

/// The files in a .gz, .bz2, .xz, .zst, .zip or .tar, read as a stream by libarchive.
///
/// The pointers are sound because libarchive calls back only within this object's own calls, and `piece` is kept
/// until it asks for the next.
final class Archive {
  private static let signatures: [[UInt8]] = [
    [0x1F, 0x8B], Array("BZh".utf8), [0x50, 0x4B, 3, 4], [0xFD, 0x37, 0x7A, 0x58, 0x5A], [0x28, 0xB5, 0x2F, 0xFD],
  ]

  private static let library = SharedLibrary<archive_functions>.load(
    "libarchive", soversion: archive_soversion, symbols: archive_symbols(), for: "compressed files and workbooks")

  private let libarchive: SharedLibrary<archive_functions>
  private let handle: OpaquePointer?
  private let source: ByteSource
  private var piece = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 0)
  private var sourceFailure: Mistake?

  static func isArchive(_ start: [UInt8]) -> Bool {
    signatures.contains(where: start.starts) || start.dropFirst(257).starts(with: "ustar".utf8)
  }

  init(_ source: @escaping ByteSource) throws(Mistake) {
    do { libarchive = try Self.library.get() } catch { throw Mistake(error.description) }
    handle = libarchive.read_new()
    self.source = source
    // Not every filter: some of the others run outside programs.
    let supported = [
      libarchive.read_support_filter_gzip, libarchive.read_support_filter_bzip2, libarchive.read_support_filter_xz,
      libarchive.read_support_filter_zstd,
      libarchive.read_support_format_tar, libarchive.read_support_format_zip_streamable,
      libarchive.read_support_format_raw,
      libarchive.read_support_format_empty,
    ]
    for support in supported { _ = support(handle) }
    let status = libarchive.read_open(
      handle, Unmanaged.passUnretained(self).toOpaque(), nil,
      { _, owner, bytes in
        guard let archive = owner.map({ Unmanaged<Archive>.fromOpaque($0).takeUnretainedValue() }), archive.refill()
        else { return -1 }
        bytes?.pointee = UnsafeRawPointer(archive.piece.baseAddress)
        return archive.piece.count
      }, nil)
    guard status == ARCHIVE_OK else { throw failure }
  }

  deinit {
    _ = libarchive.read_free(handle)
    piece.deallocate()
  }

  /// Moves to the next file and gives its name, which is empty for a compressed stream.
  func nextEntry() throws(Mistake) -> String? {
    var entry: OpaquePointer?
    repeat {
      let status = libarchive.read_next_header(handle, &entry)
      guard status != ARCHIVE_EOF else { return nil }
      guard status >= ARCHIVE_WARN else { throw failure }
    } while libarchive.entry_filetype(entry) != S_IFREG
    return libarchive.format(handle) == ARCHIVE_FORMAT_RAW
      ? "" : libarchive.entry_pathname(entry).map { String(cString: $0) } ?? "?"
  }

  func read() throws(Mistake) -> [UInt8] {
    var result = 0
    let bytes = [UInt8](unsafeUninitializedCapacity: 1 << 16) { buffer, count in
      result = libarchive.read_data(handle, buffer.baseAddress, 1 << 16)
      count = max(result, 0)
    }
    guard result >= 0 else { throw failure }
    return bytes
  }

  private var failure: Mistake {
    sourceFailure
      ?? Mistake(
        "the archive is damaged: \(libarchive.error_string(handle).map { String(cString: $0) } ?? "it stops short")")
  }

  private func refill() -> Bool {
    do {
      let bytes = try source()
      piece.deallocate()
      piece = .allocate(capacity: bytes.count)
      _ = piece.initialize(from: bytes)
    } catch { sourceFailure = error }
    return sourceFailure == nil
  }
}
