import TransitBase
import TransitSystem

/// A locked work tree that is made and mended by writing git's small files.
///
/// `git worktree add` would run the user's hooks, inherit a sparse checkout, and lose races. Its pointers are also
/// absolute, so that in a copy of the repository they would lead to the original.
package struct LinkedWorkTree {
  /// What its HEAD is on.
  package struct Position {
    /// Nil when HEAD is detached.
    package let branch: String?
    /// The commit that the index and the files were last moved to, as the reflog tells.
    package let commit: ObjectID?
  }

  package let top: String
  package let gitDirectory: String
  package let commonDirectory: String
  private let programs: Programs

  /// All three paths must be absolute, and hold no link.
  package init(top: String, gitDirectory: String, commonDirectory: String, programs: Programs) {
    self.top = top
    self.gitDirectory = gitDirectory
    self.commonDirectory = commonDirectory
    self.programs = programs
  }

  package var exists: Bool { Path.exists(top) }

  package func isIntact() throws -> Bool {
    try ["HEAD", "index"].allSatisfy { Path.exists(Path.join(gitDirectory, $0)) }
      && [lock, wayToCommon, wayToTop, gitFile(in: top)].allSatisfy {
        try GitDirectory.firstLine(of: $0.path) == $0.line
      }
  }

  /// Rewrites whichever of git's small files is missing or wrong. It touches no other file.
  ///
  /// - Parameter branch: What HEAD is to be on, if there is no HEAD yet.
  package func register(on branch: String?) throws {
    // `git worktree prune` spares an entry only once it is locked, and git looks at it only once it has a `gitdir`.
    for pointer in [lock, wayToCommon] { try write(pointer) }
    if !Path.exists(Path.join(gitDirectory, "HEAD")) { try startHead(on: branch) }
    for pointer in [wayToTop] + (exists ? [gitFile(in: top)] : []) { try write(pointer) }
  }

  /// Makes the folder or the index, whichever is missing. The files of a folder that is there stay as they are.
  package func checkOut() throws {
    if exists {
      guard !Path.exists(Path.join(gitDirectory, "index")) else { return }
      try git(in: top).change(["read-tree", "HEAD"])
      return try notePosition(in: top)
    }
    // In a folder that lacks its files, `git commit -a` would delete them all. So it gets its name last.
    let parent = try Folder(Path.parent(of: top), creating: true)
    let unfinished = try parent.folder("new-" + Path.name(of: top), creating: true).path
    try write(gitFile(in: unfinished))
    try git(in: unfinished).change(["read-tree", "--reset", "-u", "HEAD"])
    try git(in: unfinished).change(["clean", "-ffdxq"])
    try notePosition(in: unfinished)
    try parent.rename(Path.name(of: unfinished), to: Path.name(of: top))
  }

  /// Brings back the files that are in the index and not in the folder.
  package func restoreMissingFiles() throws {
    let missing = try git(in: top).run(["ls-files", "--deleted", "-z"])
    try git(in: top).change(["checkout-index", "--index", "-z", "--stdin"], input: missing)
  }

  /// Moves a detached HEAD and the files to a commit. Any edit is lost.
  package func overwrite(with commit: ObjectID) throws {
    if exists { try git(in: top).change(["read-tree", "--reset", "-u", commit.description]) }
    try inside.change(["update-ref", "--no-deref", "HEAD", commit.description])
  }

  package func position() throws -> Position {
    guard !GitDirectory.usesReftable(commonDirectory) else {
      let ref = try inside.answer(["symbolic-ref", "--quiet", "HEAD"])
      let commit = try inside.text(["rev-list", "--ignore-missing", "--walk-reflogs", "-1", "HEAD", "--"])
      return Position(branch: ref.map(Self.branchName), commit: commit.isEmpty ? nil : ObjectID(commit))
    }
    let head = try GitDirectory.firstLine(of: Path.join(gitDirectory, "HEAD")) ?? ""
    guard head.hasPrefix("ref: ") else { return Position(branch: nil, commit: ObjectID(head)) }
    return Position(
      branch: Self.branchName(String(head.dropFirst("ref: ".count))), commit: try lastLoggedCommit())
  }

  private typealias Pointer = (path: String, line: String)

  private var lock: Pointer { (Path.join(gitDirectory, "locked"), "Transit keeps its tasks here.") }

  private var wayToCommon: Pointer {
    (Path.join(gitDirectory, "commondir"), Path.route(from: gitDirectory, to: commonDirectory))
  }

  private var wayToTop: Pointer {
    (Path.join(gitDirectory, "gitdir"), Path.route(from: gitDirectory, to: Path.join(top, ".git")))
  }

  private func gitFile(in folder: String) -> Pointer {
    (Path.join(folder, ".git"), "gitdir: " + Path.route(from: folder, to: gitDirectory))
  }

  private func write(_ pointer: Pointer) throws {
    guard try GitDirectory.firstLine(of: pointer.path) != pointer.line else { return }
    try Folder(Path.parent(of: pointer.path), creating: true).write(
      Array((pointer.line + "\n").utf8), to: Path.name(of: pointer.path))
  }

  private func startHead(on branch: String?) throws {
    let folder = try Folder(gitDirectory)
    let ref = "refs/heads/" + (branch ?? "unborn")
    guard GitDirectory.usesReftable(commonDirectory) else {
      // Git adds to a reflog that is there, whatever `core.logAllRefUpdates` says.
      if !folder.contains("logs/HEAD") { try folder.write([], to: "logs/HEAD") }
      return try folder.write(Array("ref: \(ref)\n".utf8), to: "HEAD")
    }
    for name in ["refs", "reftable"] { _ = try folder.folder(name, creating: true) }
    try folder.write(Array("ref: refs/heads/.invalid\n".utf8), to: "HEAD")
    try inside.change(["symbolic-ref", "HEAD", ref])
  }

  /// Git in the work tree's own git directory, which is there even when the files are not.
  private var inside: Git { git(in: gitDirectory).setting(["GIT_DIR": gitDirectory]) }

  private func notePosition(in folder: String) throws {
    try git(in: folder).change(["update-ref", "--create-reflog", "-m", "check out", "HEAD", "HEAD"])
  }

  private func lastLoggedCommit() throws -> ObjectID? {
    let folder = try unlessMissing { try Folder(gitDirectory).folder("logs") }
    guard let folder, let size = try folder.sizeOfRegularFile(at: "HEAD") else { return nil }
    let tail = try folder.read("HEAD", range: max(0, size - Self.longestReflogLine)..<size)
    // A line starts with the old commit and the new. Where the branch was deleted, the new is all zeros.
    let commits = tail.split(separator: 0x0A).last?.split(separator: 0x20).prefix(2) ?? []
    return commits.map { String(decoding: $0, as: UTF8.self) }
      .last { $0.count >= 40 && $0.allSatisfy(\.isHexDigit) && $0.contains { $0 != "0" } }.map(ObjectID.init)
  }

  private static let longestReflogLine = 4096

  private static func branchName(_ ref: String) -> String { String(ref.trimmingPrefix("refs/heads/")) }

  private func git(in folder: String) -> Git { Git(in: folder, programs: programs) }
}
