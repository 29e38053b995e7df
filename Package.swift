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
    library("OddsFormats", ["OddsCore", "Platform", "CSimdjson", "CCSV"]),
    library("OddsCore", ["Platform"]),
    library("Platform", ["CPlatform"]),

    .target(name: "CPlatform", path: "Sources/C/CPlatform"),
    .target(name: "CSimdjson", path: "Sources/C/CSimdjson", linkerSettings: [.linkedLibrary("simdjson")]),
    .systemLibrary(name: "CCSV", path: "Sources/C/CCSV"),
  ],
  cxxLanguageStandard: .cxx17
)
