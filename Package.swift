// swift-tools-version: 6.2
import PackageDescription

/// Small types such as `Price` are used on every update from other targets, and must be inlined there. That is done
/// only for what is `public`, which is why the model is, and only up to the size given here.
let inlined = SwiftSetting.unsafeFlags(
  ["-cross-module-optimization", "-Xllvm", "-cmo-function-size-limit=300"], .when(configuration: .release))

func library(_ name: String, _ dependencies: [Target.Dependency], _ settings: SwiftSetting...) -> Target {
  .target(name: name, dependencies: dependencies, swiftSettings: settings)
}

/// It is not imported. The board's chain of targets sets the length of a first build, and must not wait for a core.
func after(_ name: String) -> Target.Dependency { .byName(name: name) }

func shim(_ name: String, linking libraries: [String] = []) -> Target {
  .target(name: name, path: "Sources/C/\(name)", linkerSettings: libraries.map { .linkedLibrary($0) })
}

func system(_ name: String) -> Target { .systemLibrary(name: name, path: "Sources/C/\(name)") }

// Imports run only down this list; .scripts/check-imports holds them to it.
let package = Package(
  name: "oddstop",
  targets: [
    .testTarget(name: "Unit", dependencies: ["oddstop"]),
    .executableTarget(name: "Sunday", dependencies: ["Analysis"], path: "Tests/Benchmarks/Sunday"),
    .executableTarget(name: "Season", dependencies: ["Engine"], path: "Tests/Benchmarks/Season"),
    .executableTarget(name: "oddstop", dependencies: ["Dashboard", "Printouts", "Imports"]),
    library("Dashboard", ["TerminalKit", "Engine"]),
    library("Printouts", ["OddsFormats", "Ledger"]),
    library("Imports", ["Providers", "OddsFeeds"]),
    library("OddsFeeds", ["Upstreams", "Engine", "CArchive"]),
    library("Providers", ["Upstreams"]),
    library("Upstreams", ["OddsFormats", "Wire"]),
    library("OddsFormats", [after("Linking"), "OddsModel", "CSimdjson", "CCSV", "CExpat"]),
    library("TerminalKit", [after("Linking"), "Platform", "CNcurses"]),
    library("Wire", [after("Linking"), "Platform", "CCrypto", "CCurl", "CWebSockets"]),
    library("Engine", ["Ledger"]),
    library("Ledger", ["History"]),
    library("History", ["Storage"]),
    library("Storage", ["Analysis", "CSQLite"]),
    library("Analysis", ["OddsBoard"]),
    library("OddsBoard", ["Pricing", "Linking"]),
    library("Linking", ["OddsModel"]),
    .target(name: "Pricing", dependencies: ["OddsModel"], resources: [.embedInCode("ScoreModels/shapes.txt")]),
    library("OddsModel", ["Platform"], inlined),
    library("Platform", ["CPlatform", "CUTF8Proc", "CZones"]),

    shim("CNcurses", linking: ["ncursesw", "tinfo"]), shim("CPlatform"), shim("CSimdjson", linking: ["simdjson"]),
    shim("CZones", linking: ["cctz"]),
    system("CArchive"), system("CCrypto"), system("CCSV"), system("CCurl"), system("CExpat"), system("CSQLite"),
    system("CUTF8Proc"),
    system("CWebSockets"),
  ],
  cxxLanguageStandard: .cxx17
)

// It links only with libFuzzer, which `make fuzz` adds.
if Context.environment["ODDSTOP_FUZZ"] != nil {
  package.targets.insert(
    .executableTarget(
      name: "Fuzz",
      dependencies: ["Dashboard", "Printouts", "Imports"],
      path: "Tests/Fuzz", exclude: ["seeds.py"]), at: 0)
}

// SwiftPM rebuilds a target only when one that it names has changed. So each names all that lie beneath it, or a build
// after a pull could mix old code with new.
for target in package.targets.reversed() {
  let beneath = package.targets.filter { target.uses.contains($0.name) }.flatMap(\.uses)
  target.dependencies = Set(target.uses + beneath).sorted().map { .byName(name: $0) }
}

extension Target {
  var uses: [String] { dependencies.compactMap { if case .byNameItem(let name, _) = $0 { name } else { nil } } }
}
