// swift-tools-version: 6.0
import PackageDescription

let sharedAssets = ["style.css", "dom.js", "card.js", "form.js"]
let appAssets = ["host.js", "cards.js", "editor.js", "board.js", "views.js"]
let pageAssets = [
  "address.js", "arranging.js", "board-view.js", "bulk-bar.js", "changes.js", "commands.js", "conflict.js",
  "dialog.js", "dialogs.css", "drafts.js", "drag.js", "empty-state.js", "events.js", "faults.js",
  "field-pickers.js",
  "fields.js", "files.js", "frame.css", "icon.svg", "icons.js", "index.html", "keys.js", "list-view.js",
  "live.js",
  "main.js", "moves.js", "notices.js", "palette.js", "panel.css", "picker.js", "preferences.js",
  "project-form.js", "projects-view.js", "prose.js", "query-box.js", "quick-add.js", "redraw.js",
  "report-view.js", "report.css", "selection.js", "server.js", "session.js", "sidebar.js", "stepping.js",
  "sync.js", "task-comments.js", "task-description.js", "task-history.js", "task-link.js", "task-menu.js",
  "task-name.js", "task-panel.js", "task-properties.js", "task-relations.js", "tasks.css", "text-editor.js",
  "toolbar.js", "tracker.js", "view.js", "wording.js",
]
let assets =
  ["document.html"] + sharedAssets.map { "shared/" + $0 } + appAssets.map { "apps/" + $0 }
  + pageAssets.map { "page/" + $0 }
let typeCheckFiles = [
  "shared/rules.d.ts", "shared/types.d.ts", "apps/tsconfig.json", "page/types.d.ts", "page/tsconfig.json",
]

// Each module imports only from groups below its own; docs/architecture.md says what each is for.
let modules: [Target] = [
  .executableTarget(name: "transit", dependencies: ["TransitCLI"]),
  .target(
    name: "TransitCLI",
    dependencies: [
      "TransitBoard", "TransitMCP", "TransitLSP", "TransitWeb", "TransitAPI", "TransitHTML", "TransitService",
      "TransitBridge", "TransitExchange", "TransitMigration", "TransitSync", "TransitHistory", "TransitStore",
      "TransitViews", "TransitMarkdown", "TransitGit", "TransitTerminal",
      "TransitModel", "TransitSystem", "TransitJSON", "TransitBase",
    ],
    resources: ["bash", "zsh", "fish"].map { .embedInCode("Completion/Scripts/transit." + $0) }),

  .target(
    name: "TransitBoard",
    dependencies: [
      "TransitService", "TransitHistory", "TransitStore", "TransitViews", "TransitTerminal", "TransitModel",
      "TransitSystem", "TransitJSON", "TransitBase",
    ]),
  .target(
    name: "TransitLSP",
    dependencies: [
      "TransitService", "TransitStore", "TransitViews", "TransitMarkdown", "TransitFormat", "TransitModel",
      "TransitSystem", "TransitJSON", "TransitBase",
    ]),
  .target(
    name: "TransitWeb",
    dependencies: [
      "TransitAPI", "TransitHTML", "TransitService", "TransitHistory", "TransitStore", "TransitViews",
      "TransitMarkdown", "TransitHTTP", "TransitModel", "TransitSystem", "TransitJSON", "TransitBase",
    ]),
  .target(
    name: "TransitMCP",
    dependencies: [
      "TransitAPI", "TransitHTML", "TransitService", "TransitStore", "TransitViews", "TransitMarkdown",
      "TransitModel", "TransitSystem", "TransitJSON", "TransitBase",
    ]),

  .target(
    name: "TransitService",
    dependencies: [
      "TransitBridge", "TransitExchange", "TransitMigration", "TransitSync", "TransitHistory", "TransitStore",
      "TransitFormat", "TransitModel", "TransitSystem", "TransitBase",
    ]),

  .target(
    name: "TransitBridge",
    dependencies: [
      "TransitExchange", "TransitStore", "TransitCounter", "TransitFormat", "TransitGit", "TransitModel",
      "TransitSystem", "TransitJSON", "TransitBase",
    ]),

  .target(
    name: "TransitExchange",
    dependencies: [
      "TransitStore", "TransitViews", "TransitFormat", "TransitJSON", "TransitModel", "TransitSystem",
      "TransitBase",
    ]),
  .target(
    name: "TransitMigration",
    dependencies: [
      "TransitSync", "TransitStore", "TransitFormat", "TransitGit", "TransitSystem", "TransitBase",
    ]),
  .target(
    name: "TransitHTML",
    dependencies: [
      "TransitStore", "TransitViews", "TransitMarkdown", "TransitJSON", "TransitModel", "TransitBase",
    ],
    exclude: typeCheckFiles.map { "Assets/" + $0 },
    resources: assets.map { .embedInCode("Assets/" + $0) }),

  .target(
    name: "TransitAPI",
    dependencies: [
      "TransitService", "TransitSync", "TransitHistory", "TransitStore", "TransitViews", "TransitFormat",
      "TransitModel", "TransitJSON", "TransitBase",
    ]),

  .target(
    name: "TransitSync",
    dependencies: [
      "TransitStore", "TransitCounter", "TransitViews", "TransitFormat", "TransitGit", "TransitModel",
      "TransitSystem",
      "TransitBase",
    ]),
  .target(
    name: "TransitHistory",
    dependencies: [
      "TransitStore", "TransitFormat", "TransitGit", "TransitModel", "TransitSystem", "TransitBase",
    ]),

  .target(
    name: "TransitStore",
    dependencies: [
      "TransitCounter", "TransitMarkdown", "TransitFormat", "TransitGit", "TransitTerminal", "TransitModel",
      "TransitSystem", "TransitJSON", "TransitBase",
    ]),

  .target(
    name: "TransitCounter", dependencies: ["TransitGit", "TransitModel", "TransitSystem", "TransitBase"]),
  .target(name: "TransitViews", dependencies: ["TransitJSON", "TransitModel", "TransitBase"]),
  .target(
    name: "TransitMarkdown", dependencies: ["TransitTerminal", "TransitModel", "TransitBase", "CMark"]),

  .target(name: "TransitFormat", dependencies: ["TransitModel", "TransitBase", "CGit2", "CYAML"]),
  .target(name: "TransitGit", dependencies: ["TransitSystem", "TransitBase", "CGit2"]),
  .target(name: "TransitHTTP", dependencies: ["TransitSystem", "TransitBase", "CEvent"]),
  .target(name: "TransitTerminal", dependencies: ["TransitSystem", "TransitBase"]),

  .target(name: "TransitModel", dependencies: ["TransitBase", "CMark"]),
  .target(name: "TransitSystem", dependencies: ["CSystem"]),
  .target(name: "TransitJSON", dependencies: ["TransitBase", "CJansson"]),

  .target(name: "TransitBase", dependencies: ["CSystem"]),

  .target(
    name: "CSystem",
    linkerSettings: [
      .linkedLibrary("resolv"), .linkedLibrary("iconv", .when(platforms: [.macOS])),
      // libgit2 is loaded later, and must find ours: see CSystem.c.
      .unsafeFlags(
        ["-Xlinker", "--export-dynamic-symbol=mbedtls_x509_crt_parse_file"], .when(platforms: [.linux])),
    ]),
  .systemLibrary(
    name: "CMark",
    providers: [.apt(["libcmark-gfm-dev", "libcmark-gfm-extensions-dev"]), .brew(["cmark-gfm"])]),
  .target(name: "CGit2", dependencies: ["CSystem"]),
  .systemLibrary(
    name: "CYAML", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
  .target(name: "CEvent", dependencies: ["CSystem"]),
  .systemLibrary(
    name: "CJansson", pkgConfig: "jansson", providers: [.apt(["libjansson-dev"]), .brew(["jansson"])]),
]

let tests: [Target] = [
  .target(name: "TestSupport", path: "Tests/Support"),
  .testTarget(
    name: "UnitTests",
    dependencies: [
      "TransitCLI", "TransitBoard", "TransitLSP", "TransitAPI", "TransitBridge", "TransitSync",
      "TransitViews",
      "TransitMarkdown",
      "TransitFormat",
      "TransitGit", "TransitTerminal", "TransitJSON", "TransitModel", "TransitSystem", "TransitBase",
      "TestSupport",
    ], exclude: ["Screens"]),
  .testTarget(
    name: "ServiceTests",
    dependencies: [
      "transit", "TransitAPI", "TransitService", "TransitExchange", "TransitStore", "TransitViews",
      "TransitGit",
      "TransitModel", "TransitSystem", "TransitJSON", "TransitBase", "TestSupport",
    ]),
  .testTarget(
    name: "EndToEndTests",
    dependencies: [
      "transit", "TransitCLI", "TransitMCP", "TransitModel", "TransitSystem", "TransitBase", "TestSupport",
    ],
    exclude: ["Transcripts", "Harness/server.py", "Harness/start-gitea.sh"]),
]

let package = Package(
  name: "Transit",
  platforms: [.macOS(.v15)],
  products: [.executable(name: "transit", targets: ["transit"])],
  targets: modules + tests,
  swiftLanguageModes: [.v6]
)
