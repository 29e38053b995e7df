// swift-tools-version: 6.2
import PackageDescription

/// Small types such as `Price` are used on every update from other targets, and must be inlined there. That is done
/// only for what is `public`, which is why those types are.
let inlined = SwiftSetting.unsafeFlags(["-cross-module-optimization"], .when(configuration: .release))

/// Only for the targets that every update passes through, where the benchmarks show a gain: no exclusivity checks,
/// which debug builds keep, and all files optimised as one, which builds more slowly.
let hot = SwiftSetting.unsafeFlags(
  ["-enforce-exclusivity=unchecked", "-Xfrontend", "-enable-single-module-llvm-emission"],
  .when(configuration: .release))

func library(_ name: String, _ dependencies: [Target.Dependency], _ settings: SwiftSetting...) -> Target {
  .target(name: name, dependencies: dependencies, swiftSettings: [inlined] + settings)
}

func shim(_ name: String, linking libraries: [String] = []) -> Target {
  .target(name: name, path: "Sources/C/\(name)", linkerSettings: libraries.map { .linkedLibrary($0) })
}

func system(_ name: String) -> Target { .systemLibrary(name: name, path: "Sources/C/\(name)") }

// Imports run only down this list; .scripts/check-imports holds them to it.
let package = Package(
  name: "oddstop",
  targets: [
    .executableTarget(
      name: "oddstop",
      dependencies: [
        "Dashboard", "Ledger", "Storage", "Providers", "OddsFeeds", "OddsFormats", "TerminalKit", "Wire", "OddsCore",
        "Platform",
      ],
      swiftSettings: [inlined]),
    library("Dashboard", ["TerminalKit", "OddsCore", "Platform"]),
    library("Ledger", ["Storage", "OddsCore", "Platform"]),
    library("Storage", ["OddsCore", "Platform", "CSQLite"]),
    library("Providers", ["OddsFeeds", "OddsFormats", "Wire", "OddsCore", "Platform"]),
    library("OddsFeeds", ["OddsFormats", "Wire", "OddsCore", "Platform", "CArchive"]),
    library("OddsFormats", ["OddsCore", "Platform", "CSimdjson", "CCSV", "CExpat"], hot),
    library("TerminalKit", ["Platform", "CNcurses"]),
    library("Wire", ["Platform", "CCurl", "CWebSockets"]),
    library("OddsCore", ["Platform"], hot),
    library("Platform", ["CPlatform", "CUTF8Proc", "CZones"]),

    shim("CNcurses", linking: ["ncursesw", "tinfo"]), shim("CPlatform"), shim("CSimdjson", linking: ["simdjson"]),
    shim("CZones", linking: ["cctz"]),
    system("CArchive"), system("CCSV"), system("CCurl"), system("CExpat"), system("CSQLite"), system("CUTF8Proc"),
    system("CWebSockets"),

    .testTarget(name: "Unit", dependencies: ["oddstop"]),
  ],
  cxxLanguageStandard: .cxx17
)

// It links only with libFuzzer, which `make fuzz` adds.
if Context.environment["ODDSTOP_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(
      name: "Fuzz",
      dependencies: ["Dashboard", "Ledger", "Providers", "OddsFeeds", "OddsFormats", "OddsCore", "Platform"],
      path: "Tests/Fuzz", exclude: ["seeds.py"]))
}
