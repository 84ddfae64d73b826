// swift-tools-version: 6.0
import PackageDescription

let assets = ["document.html", "style.css", "host.js", "cards.js", "editor.js", "board.js", "views.js"]

// Each module imports only from groups below its own; docs/architecture.md says what each is for.
let modules: [Target] = [
  .executableTarget(name: "transit", dependencies: ["TransitCLI"]),
  .target(
    name: "TransitCLI", dependencies: ["TransitBoard", "TransitExchange", "TransitMCP"],
    resources: ["bash", "zsh", "fish"].map { .embedInCode("Completion/Scripts/transit." + $0) }),

  .target(name: "TransitBoard", dependencies: ["TransitAPI", "TransitSync", "TransitMarkdown"]),
  .target(name: "TransitMCP", dependencies: ["TransitHTML"]),

  .target(name: "TransitExchange", dependencies: ["TransitAPI", "TransitMarkdown"]),
  .target(
    name: "TransitHTML", dependencies: ["TransitAPI", "TransitMarkdown"],
    resources: assets.map { .embedInCode("Assets/" + $0) }),

  .target(name: "TransitAPI", dependencies: ["TransitSync", "TransitHistory", "CJansson"]),

  .target(name: "TransitSync", dependencies: ["TransitTracker"]),
  .target(name: "TransitHistory", dependencies: ["TransitTracker"]),

  .target(
    name: "TransitTracker",
    dependencies: ["TransitCounter", "TransitFormat", "TransitGit", "TransitMarkdown"]),

  .target(name: "TransitCounter", dependencies: ["TransitGit", "TransitModel"]),
  .target(name: "TransitMarkdown", dependencies: ["TransitTerminal", "CMark"]),

  .target(name: "TransitFormat", dependencies: ["TransitModel", "CYAML", "CGit2"]),
  .target(name: "TransitGit", dependencies: ["TransitModel", "TransitSystem", "CGit2"]),
  .target(name: "TransitTerminal", dependencies: ["TransitModel", "TransitSystem"]),

  .target(name: "TransitModel", dependencies: ["CSystem"]),
  .target(name: "TransitSystem", dependencies: ["CSystem"]),

  .target(name: "CSystem"),
  .systemLibrary(
    name: "CMark",
    providers: [.apt(["libcmark-gfm-dev", "libcmark-gfm-extensions-dev"]), .brew(["cmark-gfm"])]),
  .systemLibrary(
    name: "CGit2", pkgConfig: "libgit2", providers: [.apt(["libgit2-dev"]), .brew(["libgit2"])]),
  .systemLibrary(
    name: "CYAML", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
  .systemLibrary(
    name: "CJansson", pkgConfig: "jansson", providers: [.apt(["libjansson-dev"]), .brew(["jansson"])]),
]

let tests: [Target] = [
  .target(name: "TestSupport", path: "Tests/Support"),
  .testTarget(name: "UnitTests", dependencies: ["TransitCLI", "TestSupport"], exclude: ["Screens"]),
  .testTarget(
    name: "EndToEndTests", dependencies: ["transit", "TransitCLI", "TestSupport"],
    exclude: ["Transcripts", "Harness/server.py"]),
]

let package = Package(
  name: "Transit",
  platforms: [.macOS(.v15)],
  products: [.executable(name: "transit", targets: ["transit"])],
  targets: modules + tests,
  swiftLanguageModes: [.v6]
)
