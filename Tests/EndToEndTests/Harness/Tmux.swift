import TransitSystem

/// A real terminal with a shell in it, on a tmux server of the sandbox's own.
final class Tmux {
  private let sandbox: Sandbox

  init(in sandbox: Sandbox, columns: Int = 100, rows: Int = 40) throws {
    self.sandbox = sandbox
    // The test's own thread blocks Ctrl-C, and the shell would inherit that.
    try sandbox.run(
      "tmux -f /dev/null new-session -d -x \(columns) -y \(rows) env --default-signal PS1='ready> ' bash --norc --noprofile >/dev/null 2>&1"
    )
    try wait(for: "ready>")
  }

  deinit { _ = Result { try sandbox.attempt("tmux kill-server") } }

  /// Types a line and presses Enter.
  func enter(_ text: String) throws {
    try type(text)
    try press("Enter")
  }

  func type(_ text: String) throws {
    try sandbox.write(text, to: "../keys")
    try sandbox.run(#"tmux send-keys -l -- "$(cat ../keys)""#)
  }

  /// Presses keys by their tmux names.
  func press(_ keys: String) throws { try sandbox.run("tmux send-keys \(keys)") }

  func screen(withColors: Bool = false) throws -> String {
    try sandbox.run("tmux capture-pane -p -J \(withColors ? "-e" : "")")
  }

  /// Returns the screen once it shows some text.
  @discardableResult
  func wait(for text: String) throws -> String { try wait("'\(text)'") { $0.contains(text) } }

  @discardableResult
  func wait(_ goal: String, until isReached: (String) throws -> Bool) throws -> String {
    var backoff = Backoff(forMilliseconds: 30_000)
    while true {
      let screen = try screen()
      if try isReached(screen) { return screen }
      guard backoff.wait() else {
        throw Sandbox.Failure(description: "Waited in vain for \(goal):\n\(screen)")
      }
    }
  }
}
