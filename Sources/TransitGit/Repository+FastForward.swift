import TransitSystem

// Git updates files, then the index, then the branch, and leaves whatever it has done when a step fails. Half-written
// files would then pass for the user's own edits. So a note is kept of each update until it is finished or taken back.
extension Repository {
  private static let note = "transit/unfinished-update"

  /// Moves the branch, the index and the work tree on to a descendant of HEAD, keeping local changes.
  ///
  /// - Returns: The files whose local changes are in the way. If there are any, nothing has changed.
  package func fastForward(to commit: ObjectID) throws -> [String] {
    let (state, head) = (try Folder(gitDirectory), try objects.resolve("HEAD") ?? objects.emptyTree())
    try state.write(
      Self.list([head.description, commit.description] + uncommittedPaths(under: ".")), to: Self.note)
    do {
      let blocked = try runFastForward(to: commit)
      try state.remove(Self.note)
      return blocked
    } catch let failure as GitError {
      guard case .failure = Result(catching: takeBackUnfinishedUpdate) else { throw failure }
      throw GitError(
        failure.action,
        reason: failure.reason
          + ". Some files are half updated, so commit none with git; Transit's next change puts them back",
        isLocked: failure.isLocked)
    }
  }

  /// Puts back the files that a failed update touched, but for any that someone has edited before or since.
  ///
  /// - Returns: Their paths.
  package func takeBackUnfinishedUpdate() throws -> [String] {
    var written: [String] = []
    let (state, top) = (try Folder(gitDirectory), try Folder(workTree))
    guard
      let noted = try unlessMissing({ try state.read(Self.note) })?.split(separator: 0).map({
        String(decoding: $0, as: UTF8.self)
      })
    else { return [] }
    if noted.count >= 2, try (objects.resolve("HEAD") ?? objects.emptyTree()).description == noted[0] {
      let (old, new) = (try files(in: ObjectID(noted[0])), try files(in: ObjectID(noted[1])))
      let touched = Set(try uncommittedPaths(under: ".").map(ExactPath.init)).subtracting(
        noted[2...].map(ExactPath.init)
      ).filter { old[$0] != new[$0] }.sorted()
      written = try touched.filter {
        try isGitsWork($0.text, versions: [old[$0], new[$0]].compactMap { $0 }, in: top)
      }.map(\.text)
      // Removing them first makes room on a full disk.
      for path in written { try unlessMissing { try top.remove(path) } }
      let index = try git.entries(["ls-files", "--stage", "-z"])
      let staged = touched.filter { index[$0] == new[$0] }.map(\.text)
      if !staged.isEmpty { try unstage(staged) }
      let missing = written.filter { old[ExactPath($0)] != nil }
      if !missing.isEmpty {
        try git.change(["checkout-index", "--force", "--index", "-z", "--stdin"], input: Self.list(missing))
      }
    }
    try state.remove(Self.note)
    return written
  }

  /// Whether a file is missing, or is one of its versions: whole, or cut off at the end of a disk block.
  private func isGitsWork(_ path: String, versions: [TreeEntry], in top: Folder) throws -> Bool {
    guard versions.allSatisfy(\.isRegularFile) else { return false }
    guard let bytes = try unlessMissing({ try top.read(path) }) else { return true }
    return try versions.reversed().contains { version in
      let whole = try git.run(["cat-file", "--filters", "--path=" + path, version.id.description])
      return whole == bytes || (bytes.count.isMultiple(of: 512) && whole.starts(with: bytes))
    }
  }

  private func runFastForward(to commit: ObjectID) throws -> [String] {
    let arguments =
      Git.withoutHooks + [
        "merge", "--ff-only", "--quiet", "--no-autostash", "--no-overwrite-ignore", commit.description,
      ]
    return try Git.waitingOutLocks {
      // The child also keeps the caller's locks until git has finished.
      let (status, errors) = try runUnkillably {
        do {
          let result = try git.setting(["GIT_REFLOG_ACTION": "transit sync"]).process(arguments).run()
          return (UInt8(clamping: result.status), String(decoding: result.errors, as: UTF8.self))
        } catch {
          return (1, "\(error)")
        }
      }
      let blocked = errors.split(separator: "\n").filter { $0.hasPrefix("\t") }.map { String($0.dropFirst()) }
      guard status == 0 || !blocked.isEmpty else {
        throw GitError("update the branch", reason: Git.complaint(errors, status: status))
      }
      return status == 0 ? [] : blocked
    }
  }

}
