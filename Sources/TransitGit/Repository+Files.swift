extension Repository {
  /// Every file below a tree or commit, by its path there.
  package func files(in tree: ObjectID, under folder: String? = nil) throws -> Listing {
    try git.entries(["ls-tree", "-r", "-z", tree.description, "--"] + (folder.map { [$0] } ?? []))
  }

  /// The files of a commit that have a line which matches a basic regular expression, in any case.
  package func files(in commit: ObjectID, under folder: String, matching pattern: String) throws -> [String] {
    let options = ["-l", "-z", "-i", "--basic-regexp", "--no-color", "--no-recurse-submodules"]
    let found = try git.answer(["grep"] + options + ["-e", pattern, commit.description, "--", folder]) ?? ""
    return found.split(separator: "\0").map { String($0.dropFirst("\(commit):".count)) }
  }

  /// The regular files that some commits have and another has not, among those whose paths match a glob.
  ///
  /// - Parameter known: Nil for all files of the commits.
  package func files(in commits: [ObjectID], notIn known: ObjectID?, matching glob: String) throws -> [(
    blob: ObjectID, path: String
  )] {
    guard let first = commits.first else { return [] }
    let pathspec = ":(glob)" + glob
    guard let known else {
      return try newFiles(
        comparing: [objects.emptyTree().description, first.description], matching: pathspec)
        + files(in: Array(commits.dropFirst()), notIn: first, matching: glob)
    }
    let pairs = commits.flatMap { "\($0) \(known)\n".utf8 }
    return try newFiles(comparing: ["--stdin"], input: pairs, matching: pathspec)
  }

  /// What HEAD has at a path.
  package func committedEntry(at path: String) throws -> TreeEntry? {
    try objects.resolve("HEAD").flatMap { try objects.entry(at: path, in: objects.tree(of: $0)) }
  }

  /// The files under a folder that differ from HEAD, new and deleted ones included.
  package func uncommittedPaths(under folder: String) throws -> [String] {
    let arguments = [
      "--no-optional-locks", "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--",
      folder,
    ]
    return try git.records(arguments).map { String(decoding: $0.utf8.dropFirst(3), as: UTF8.self) }
  }

  /// The untracked files under a folder that git ignores.
  package func ignoredPaths(under folder: String) throws -> [String] {
    try git.records(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", folder])
  }
}
