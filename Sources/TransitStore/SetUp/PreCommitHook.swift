import TransitBase
import TransitSystem

/// A check of the staged tracker, run by git before each commit.
package struct PreCommitHook {
  private let workspace: Workspace

  package init(of workspace: Workspace) { self.workspace = workspace }

  /// Whatever hook is there goes on running.
  package func install() throws -> (path: String, isNew: Bool) {
    let hooks = try Folder(workspace.repository().hooksDirectory(), creating: true)
    let name = Self.name
    let path = Path.join(hooks.path, name)
    let block = try hookBlock()
    // Links are not followed, and a hook that is switched off must stay so.
    let script =
      hooks.isExecutable(name)
      ? Result { try hooks.read(name) }.success.flatMap { String(validating: $0, as: UTF8.self) } : nil
    if let script, script.contains(block.lines[0] + "\n") { return (path, false) }
    if let (first, rest) = script?.cut(at: "\n"), first.hasPrefix("#!"),
      Self.shells.contains(Path.name(of: first.words.last { !$0.hasPrefix("-") } ?? ""))
    {
      // It goes first, since the script may end with `exit` or `exec`.
      try hooks.write(Array("\(first)\n\(block)\n\(rest)".utf8), to: name)
      return (path, true)
    }
    var text = "#!/bin/sh\n" + block
    if hooks.contains(name) {
      let earlier =
        (1...).lazy.map { "\(name).before-transit\($0 == 1 ? "" : "-\($0)")" }.first { !hooks.contains($0) }
        ?? name
      try hooks.rename(name, to: earlier)
      text += #"\#nearlier="$(dirname "$0")/\#(earlier)"\#n[ ! -x "$earlier" ] || exec "$earlier" "$@"\#n"#
    }
    try hooks.write(Array(text.utf8), to: name, mode: 0o755)
    return (path, true)
  }

  /// The hook is optional, so the only problem is one that was installed and that git does not run.
  func problem() throws -> SetUpProblem? {
    let repository = try workspace.repository()
    let active = try repository.hooksDirectory()
    let firstLine = try hookBlock().lines[0] + "\n"
    // That is how people turn all hooks off.
    if active == "/dev/null" { return nil }
    let usual = ["hooks", "transit/hooks"].map { Path.join(repository.commonDirectory, $0) }
    let holders = ([active] + usual).filter { folder in
      // A hook that is missing, or is a link, is not one that Transit wrote.
      Result { String(utf8: try Folder(folder).read(Self.name)).contains(firstLine) }.success == true
    }
    guard let holder = holders.first, try holder != active || !Folder(active).isExecutable(Self.name) else {
      return nil
    }
    let reason =
      holder == active
      ? "it is not executable" : "git looks for the tasks' hooks in \(workspace.environment.display(active))"
    let path = workspace.environment.display(Path.join(holder, Self.name))
    return SetUpProblem(
      .hooks, "The check in \(path) does not run, because \(reason).",
      remedy: "Install it again: \(.installHook)")
  }

  private static let name = "pre-commit"
  private static let shells = ["sh", "bash", "dash", "zsh", "ksh"]

  /// It checks a copy of what is staged, which need not be what the work tree has.
  private func hookBlock() throws -> String {
    let folder = try workspace.folderInRepository()
    return """
      # Transit: check \(folder.excerpt(200)) when a commit changes it.
      if ! git --literal-pathspecs diff --cached --quiet -- \(folder.shellWord); then
        (
          transit=$(command -v transit || command -v \(ThisProcess.executable.shellWord)) || exit 0
          settings=$(git rev-parse --path-format=absolute --git-path config)
          copy=$(mktemp -d) && trap 'rm -rf "$copy"' EXIT &&
            git --literal-pathspecs ls-files -z -- \(folder.shellWord) | git checkout-index -z --stdin --prefix="$copy/" &&
            cd "$copy" && unset GIT_DIR GIT_WORK_TREE &&
            export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=include.path GIT_CONFIG_VALUE_0="$settings" &&
            { [ ! -d \(("./" + folder).shellWord) ] || "$transit" -C \(("./" + folder).shellWord) check; }
        ) || exit 1
      fi

      """
  }
}
