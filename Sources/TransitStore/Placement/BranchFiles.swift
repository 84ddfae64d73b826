import TransitFormat
import TransitGit
import TransitSystem

/// What explains a tracker's own branch to people and to older releases: a marker in the code, and the branch's root files.
package struct BranchFiles {
  package static let readme = "README.md"

  private let branch: TaskBranch

  package init(for branch: TaskBranch) { self.branch = branch }

  /// By their paths in the code's `.transit`.
  package var marker: [String: String] {
    let live = Path.join(Layout.folderName, LiveLink.name)
    return [
      Layout.config: ConfigFile.markerText(for: branch),
      Self.readme: """
      # Tasks

      This repository's tasks are on the branch `\(branch.name)`, so that every branch of the code sees the same ones. Run
      `transit` to see the board, or `transit --help`.

      - Any `transit` command makes `\(live)`, an untracked link to the task files. Edit them there in any editor.
      - For plain git, use `git -C \(live) commit`, `pull` and `push`. `git -C \(Layout.folderName)` would work on the code.
      - A search from the repository's top does not find tasks. Use `transit list WORD`, `rg WORD \(live)/`, or
        `git grep WORD \(branch.name)`.

      """,
    ]
  }

  /// By their paths on the branch.
  ///
  /// - Parameter home: The folder of the code that the tracker belongs to; empty for the top.
  package func root(home: String) -> [String: String] {
    let readme = """
      # Tasks

      This branch holds the repository's [Transit tasks](\(Layout.folderName)/\(Layout.tasks)), and no code. Run `transit` in any
      checkout to see them.

      Do not merge it into a branch of code, and do not delete it. You may edit a task here in the browser.

      """
    return [Self.readme: readme].merging(home.isEmpty ? [:] : [TaskWorkTree.homeFile: home + "\n"]) {
      first, _ in
      first
    }
  }
}
