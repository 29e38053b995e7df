// swift-tools-version: 6.2
import PackageDescription

/// Small types such as `Price` are used on every update from other targets, and must be inlined there.
let optimized: [SwiftSetting] = [
  .unsafeFlags(["-cross-module-optimization", "-enforce-exclusivity=unchecked"], .when(configuration: .release))
]

func library(_ name: String, _ dependencies: [Target.Dependency]) -> Target {
  .target(name: name, dependencies: dependencies, swiftSettings: optimized)
}

let package = Package(
  name: "oddstop",
  targets: [
    .executableTarget(
      name: "oddstop", dependencies: ["Dashboard", "OddsFeeds", "OddsFormats", "OddsCore", "TerminalKit", "Wire", "Platform"],
      swiftSettings: optimized),
    library("Dashboard", ["OddsCore", "TerminalKit", "Platform"]),
    library("TerminalKit", ["Platform", "CNcurses"]),
    library("OddsFeeds", ["OddsCore", "OddsFormats", "Wire", "Platform", "CArchive"]),
    library("Wire", ["Platform", "CCurl", "CWebSockets"]),
    library("OddsFormats", ["OddsCore", "Platform", "CSimdjson", "CCSV"]),
    library("OddsCore", ["Platform"]),
    library("Platform", ["CPlatform"]),

    .target(name: "CPlatform", path: "Sources/C/CPlatform"),
    .target(name: "CNcurses", path: "Sources/C/CNcurses", linkerSettings: [.linkedLibrary("ncursesw"), .linkedLibrary("tinfo")]),
    .target(name: "CSimdjson", path: "Sources/C/CSimdjson", linkerSettings: [.linkedLibrary("simdjson")]),
  ]
    + ["CArchive", "CCSV", "CCurl", "CWebSockets"].map { .systemLibrary(name: $0, path: "Sources/C/\($0)") },
  cxxLanguageStandard: .cxx17
)
