import CPlatform
import CZones
// The one place that names the C library; other targets get it from here.
@_exported import Glibc

package func wallMicroseconds() -> Int64 { platform_wall_time() }
package func uptimeMicroseconds() -> Int64 { platform_uptime() }
package func suspendedMicroseconds() -> Int64 { platform_time_suspended() }
/// Whether the process has been stopped and continued since the last call.
package func takeContinueSignal() -> Bool { platform_take_continue() != 0 }
package func residentBytes() -> Int { platform_resident_bytes() }

package func localZone(atSecond second: Int) -> (offset: Int, name: String) {
  var name: UnsafePointer<CChar>?
  let offset = platform_zone_at(Int64(second), &name)
  return (offset, name.map { String(cString: $0) } ?? "")
}

/// Seconds east of UTC, in a region of the system's zone data.
package func zoneOffset(in region: String, atSecond second: Int) -> Int { Int(zones_offset(region, Int64(second))) }

/// Whether the system's zone data has it. A path is no region.
package func isKnownZone(_ region: String) -> Bool {
  region.first?.isLetter == true && !region.contains(where: ".:".contains) && zones_has(region) != 0
}

/// The date that is this many days after 1970-01-01.
package func calendarDate(dayNumber: Int) -> (year: Int, month: Int, day: Int) {
  // At noon, since the C library takes off leap seconds where TZ names a zone that counts them.
  var second = dayNumber * 86400 + 43200
  var parts = tm()
  gmtime_r(&second, &parts)
  return (Int(parts.tm_year) + 1900, Int(parts.tm_mon) + 1, Int(parts.tm_mday))
}

/// Nil for a character that the locale cannot print.
package func cellWidth(of scalar: Unicode.Scalar) -> Int? {
  let width = platform_character_width(scalar.value)
  return width < 0 ? nil : Int(width)
}

/// Adopts the user's character set, and says whether it is UTF-8. Widths are measured in UTF-8 either way.
@discardableResult
package func adoptLocale() -> Bool {
  let isInstalled = setlocale(LC_CTYPE, "") != nil
  if isInstalled, String(cString: nl_langinfo(nl_item(CODESET))) == "UTF-8" { return true }
  // A UTF-8 locale that is named but not installed, as after ssh, still tells what the terminal speaks.
  let name = (environment("LC_ALL") ?? environment("LC_CTYPE") ?? environment("LANG") ?? "").lowercased()
  return setlocale(LC_CTYPE, "C.UTF-8") != nil && (name.hasSuffix("utf-8") || name.hasSuffix("utf8"))
}

/// Tasks move between threads. With a heap for each thread, each heap would grow in turn to hold the whole rewind.
package func useOneHeap() { mallopt(M_ARENA_MAX, 1) }

/// Nil where the variable is unset or empty.
package func environment(_ name: String) -> String? {
  getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
}

/// A failed system call.
package struct SystemError: Error, Equatable, CustomStringConvertible {
  package let code: Int32

  package init(_ code: Int32 = errno) { self.code = code }

  package var description: String { String(cString: strerror(code)).lowercased() }
}
