import TransitSystem

/// A commit, and the files that it changed. For a merge, those are the files that differ from every parent.
package struct CommitDiff: Sendable {
  package struct File: Sendable {
    package let path: String
    /// The blob in each parent; nil where there was no regular file.
    package let old: [ObjectID?]
    package let new: ObjectID?

    /// Whether no parent had a file at its path.
    package var isNew: Bool { old.allSatisfy { $0 == nil } }

    /// The old blobs and the new one, as far as there are any.
    package var versions: [(blob: ObjectID, path: String)] {
      (old + [new]).compactMap { $0.map { ($0, path) } }
    }
  }

  package let id: ObjectID
  package let author: String
  package let authored: Int
  package var files: [File] = []

  package func adds(anyOf paths: [String]) -> Bool {
    files.contains { $0.old == [nil] && paths.contains($0.path) }
  }

  package var isMerge: Bool { files.contains { $0.old.count > 1 } }
}

extension Repository {
  /// Commits in the order of `git log`, newest first. None on an unborn branch.
  package func commits(_ revisions: [String], touching paths: [String] = []) throws -> [ObjectID] {
    try git.run(["rev-list", "--ignore-missing"] + revisions + ["--"] + paths).split(separator: 0x0A).map {
      ObjectID(String(decoding: $0, as: UTF8.self))
    }
  }

  /// The files below a folder that a commit has, and an earlier one lacks or has otherwise.
  package func files(changedFrom old: ObjectID, to new: ObjectID, under folder: String) throws -> [(
    blob: ObjectID, path: String
  )] {
    try newFiles(comparing: [old.description, new.description], matching: ":(literal)" + folder)
  }

  /// The regular files on the second side of a `diff-tree` that the first side lacks, or has otherwise.
  func newFiles(comparing sides: [String], input: [UInt8] = [], matching pathspec: String) throws -> [(
    blob: ObjectID, path: String
  )] {
    let options = ["-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--no-commit-id", "--diff-filter=AMT"]
    let records = try git.withoutIndex.records(
      ["--no-literal-pathspecs", "diff-tree"] + options + sides + ["--", pathspec], input: input)
    // Each file is a record of two modes, two objects and a letter, and then its path.
    return stride(from: 1, to: records.count, by: 2).compactMap { index in
      let fields = records[index - 1].split(separator: " ")
      return fields.count == 5 && fields[1].hasPrefix("100") ? (ObjectID(fields[3]), records[index]) : nil
    }
  }

  /// Every commit that may have changed the paths, on any branch or behind some further commits.
  package func commitsOnAnyBranch(touching paths: [String], andBehind tips: [ObjectID]) throws -> [ObjectID] {
    let everyBranch = ["--exclude=transit/*", "--branches", "--exclude=*/transit/*", "--remotes"]
    return try commits(
      ["--full-history", "HEAD"] + (branchScope ?? everyBranch) + tips.map(\.description), touching: paths)
  }

  /// When the commit this many back from HEAD was made; nil if there are not so many.
  package func commitTime(skipping count: Int) throws -> Int? {
    let line = try git.text([
      "rev-list", "--ignore-missing", "--timestamp", "--skip=\(count)", "-1", "HEAD", "--",
    ])
    return Int(line.prefix { $0 != " " })
  }

  /// The commits at which a shallow clone's history is cut off.
  package func shallowBoundary() throws -> Set<ObjectID> {
    let listed = try unlessMissing { try Folder(commonDirectory).read("shallow") } ?? []
    return Set(listed.split(separator: 0x0A).map { ObjectID(String(decoding: $0, as: UTF8.self)) })
  }

  /// What those of the commits that touch the paths did to them. Unlike `git log`, this uses every core.
  package func diffs(of commits: [ObjectID], touching paths: [String], options: [String] = []) throws
    -> [CommitDiff]
  {
    let arguments =
      [
        "diff-tree", "--stdin", "-r", "-z", "--root", "-c", "--raw", "--no-abbrev", "--no-renames",
        "--encoding=UTF-8", "--format=%H %at %aN",
      ] + options + ["--"] + paths
    let length = max(128, commits.count / ThisProcess.coreCount + 1)
    let parts = stride(from: 0, to: commits.count, by: length).map { start in
      BackgroundResult { [git = git.withoutIndex] in
        Self.diffs(
          in: try git.records(arguments, input: commits[start...].prefix(length).flatMap { "\($0)\n".utf8 }))
      }
    }
    return try parts.flatMap { try $0.get() }
  }

  private static func diffs(in output: [String]) -> [CommitDiff] {
    var records = output[...]
    var diffs = [CommitDiff]()
    while let record = records.popFirst()?.utf8.drop(while: { $0 == 0x0A }) {
      let parents = record.prefix { $0 == UInt8(ascii: ":") }.count
      let fields = record.dropFirst(parents).split(separator: 0x20).map {
        String(decoding: $0, as: UTF8.self)
      }
      if parents == 0, fields.count >= 2 {
        diffs.append(
          CommitDiff(
            id: ObjectID(fields[0]), author: fields[2...].joined(separator: " "),
            authored: Int(fields[1].prefix(12)) ?? 0))
      } else if fields.count == 2 * parents + 3, let path = records.popFirst(), !diffs.isEmpty {
        // A mode for each side, then an object for each side.
        let blobs = (0...parents).map {
          fields[$0].hasPrefix("100") ? ObjectID(fields[parents + 1 + $0]) : nil
        }
        diffs[diffs.count - 1].files.append(
          CommitDiff.File(path: path, old: blobs.dropLast(), new: blobs[parents]))
      }
    }
    return diffs.filter { !$0.files.isEmpty }
  }

  /// Many blobs from one process.
  func blobs(_ ids: [ObjectID]) throws -> [[UInt8]] {
    if ids.isEmpty { return [] }
    var rest = try git.run(
      ["cat-file", "--batch=%(objectsize)", "--buffer"], input: ids.flatMap { "\($0)\n".utf8 })[...]
    return try ids.map { id in
      let header = rest.prefix { $0 != 0x0A }
      guard let size = Int(String(decoding: header, as: UTF8.self)) else {
        throw GitError("read object \(id)", reason: "it is missing")
      }
      defer { rest = rest.dropFirst(header.count + size + 2) }
      return Array(rest.dropFirst(header.count + 1).prefix(size))
    }
  }
}
