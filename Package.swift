// swift-tools-version: 6.0
import PackageDescription

// Each module imports only from groups below its own; docs/architecture.md says what each is for.
let modules: [Target] = [

  .target(name: "TransitModel"),
  .target(name: "TransitSystem", dependencies: ["CSystem"]),

  .target(name: "CSystem"),
]

let tests: [Target] = [
]

let package = Package(
  name: "Transit",
  platforms: [.macOS(.v15)],
  targets: modules + tests,
  swiftLanguageModes: [.v6]
)
