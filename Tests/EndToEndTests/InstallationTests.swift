import Testing
import TransitBase
import TransitModel

@Suite struct InstallationTests {
  private static let install = #""$SOURCE/.ci/package" install "$(command -v transit)" ~/prefix"#

  @Test func anInstallationWorksAsAGitCommandAndComesOffWhole() throws {
    let sandbox = try Sandbox.withTracker()
    let printed = try sandbox.lines(
      """
      \(Self.install); PATH=~/prefix/bin:/usr/bin:/bin
      git transit --version; cd .transit/tasks; git transit add One
      groff -man -Tutf8 -ww -P-cbou ~/prefix/share/man/man1/git-transit.1 2>&1 | grep -E 'warning:|transit undo --skip'
      "$SOURCE/.ci/package" uninstall ~/prefix; find ~/prefix ! -type d
      """)
    #expect(
      printed.map(\.trimmed) == [
        "transit \(Product.version)", "Added T-1 (feature in Website): One", "transit undo --skip 1",
      ])
  }

  /// Puts an empty file in the place of a library that is loaded on demand.
  private static func spoil(_ library: String) -> String {
    """
    mkdir ~/lib; export LD_LIBRARY_PATH=~/lib
    touch ~/lib/"$(grep -aoE '\(library)[a-z_0-9.-]*[.]so[.0-9]+' "$(command -v transit)" | sort -u)"
    """
  }

  @Test func onlyServingNeedsLibevent() throws {
    let result = try Sandbox.withTracker().attempt(
      "\(Self.spoil("libevent")); transit add One; transit serve --no-open")
    #expect(result.output == "Added T-1 (feature in Website): One\n")
    #expect(result.errors.hasPrefix("error: This command needs the library libevent, which cannot be loaded"))
    #expect(result.status == 1)
  }

  @Test func readingDoesWithoutLibgit2AndWritingSaysThatItIsMissing() throws {
    let sandbox = try Sandbox.withTracker()
    let result = try sandbox.attempt(
      "transit add One >/dev/null; \(Self.spoil("libgit2")); transit list --ids; transit add Two")
    #expect(result.output == "1\n")
    #expect(result.errors.hasPrefix("error: This command needs the library libgit2, which cannot be loaded"))
    #expect(result.status == 1)
    #expect(try sandbox.run("git status --porcelain").isEmpty)
  }

  @Test func theExtensionForVSCodeHasItsScriptsAndTheProgramsVersion() throws {
    let printed = try Sandbox().lines(
      """
      vsix=$("$SOURCE/.ci/package" vsix "$(command -v transit)" ../packages); basename "$vsix"; unzip -q "$vsix"
      for script in "$SOURCE"/Sources/VSCodeExtension/*.js; do cmp "$script" "extension/${script##*/}"; done
      find . -type f ! -name '*.js' | LC_ALL=C sort
      python3 -c 'import json; p = json.load(open("extension/package.json")); print(p["version"], p["main"])'
      ls extension/main.js; grep -o 'Id="transit" Version="[^"]*"' extension.vsixmanifest
      """)
    #expect(
      printed == [
        "transit-\(Product.version).vsix", "./[Content_Types].xml", "./extension.vsixmanifest",
        "./extension/README.md", "./extension/package.json", "\(Product.version) main.js",
        "extension/main.js", "Id=\"transit\" Version=\"\(Product.version)\"",
      ])
  }

  @Test(arguments: [
    (
      "bash", "XDG_DATA_DIRS=~/prefix/share:/usr/share bash --norc",
      ". /usr/share/bash-completion/bash_completion"
    ),
    ("zsh", "zsh -f", "fpath=(~/prefix/share/zsh/site-functions $fpath); autoload compinit; compinit -u"),
    ("fish", "XDG_DATA_DIRS=~/prefix/share:/usr/share fish", "set fish_autosuggestion_enabled 0"),
  ])
  func eachRealShellCompletes(shell: String, start: String, setUp: String) throws {
    let sandbox = try Sandbox.withTracker()
    // Fish would otherwise read every man page on the machine, in the background.
    try sandbox.run(
      "\(Self.install); mkdir -p ~/.local/share/fish/generated_completions; transit add Login fails --label 'area:needs design'; transit add Dark mode"
    )
    let terminal = try Tmux(in: sandbox)
    try terminal.enter("PATH=~/prefix/bin:$PATH " + start)
    try terminal.enter(setUp + "; printf 'is-%s\\n' up")
    try terminal.wait(for: "is-up")
    try terminal.type("transit mov\t2 ready-for-r\t\r")
    try terminal.wait(for: "idea → ready-for-review")
    try terminal.type("git transit set 2 --lab\tarea:n\t\r")
    try terminal.wait(for: "labels area:needs design")
    try terminal.type("transit list -q sta\tready-for-r\t --ids | xargs transit start\r")
    try terminal.wait(for: "ready-for-review → in-progress")
    try terminal.type("transit list --ids -q 'is:open ty\tfe\t")
    try terminal.wait(for: "'is:open type:feature")
    try terminal.press("C-u")
    try terminal.type("transit show \t\t")
    try terminal.wait(for: "Login fails")
  }
}
