// swift-tools-version: 6.2
import PackageDescription

/// Small types such as `Price` are used on every update from other targets, and must be inlined there. That is done
/// only for what is `public`, which is why the model is.
let inlined = SwiftSetting.unsafeFlags(["-cross-module-optimization"], .when(configuration: .release))

func library(_ name: String, _ dependencies: [Target.Dependency], _ settings: SwiftSetting...) -> Target {
  .target(name: name, dependencies: dependencies, swiftSettings: settings)
}

func shim(_ name: String, linking libraries: [String] = []) -> Target {
  .target(name: name, path: "Sources/C/\(name)", linkerSettings: libraries.map { .linkedLibrary($0) })
}

func system(_ name: String) -> Target { .systemLibrary(name: name, path: "Sources/C/\(name)") }

// Imports run only down this list; .scripts/check-imports holds them to it.
let package = Package(
  name: "oddstop",
  targets: [
    .executableTarget(name: "oddstop", dependencies: ["Dashboard", "Printouts", "Providers", "OddsFeeds"]),
    library("Dashboard", ["TerminalKit", "Engine"]),
    library("Printouts", ["OddsFormats", "Ledger"]),
    library("Providers", ["OddsFeeds"]),
    library("OddsFeeds", ["OddsFormats", "Wire", "Engine", "CArchive"]),
    library("OddsFormats", ["OddsModel", "CSimdjson", "CCSV", "CExpat"]),
    library("Engine", ["Ledger"]),
    library("Ledger", ["Storage"]),
    library("Storage", ["Analysis", "CSQLite"]),
    library("Analysis", ["OddsBoard"]),
    library("OddsBoard", ["Pricing", "Linking"]),
    library("Linking", ["OddsModel"]),
    library("Pricing", ["OddsModel"]),
    library("OddsModel", ["Platform"], inlined),
    library("TerminalKit", ["Platform", "CNcurses"]),
    library("Wire", ["Platform", "CCurl", "CWebSockets"]),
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
      dependencies: ["Dashboard", "Printouts", "Providers"],
      path: "Tests/Fuzz", exclude: ["seeds.py"]))
}
