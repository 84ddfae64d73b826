import TransitSystem

/// Finds a work tree's git directory from the files alone, for callers that cannot afford to start `git`.
package enum GitDirectory {
  package static func workTree(containing directory: String) -> String? {
    Path.ancestors(of: directory).first { Path.exists(Path.join($0, ".git")) }
  }

  package static func find(above directory: String) throws -> String? {
    guard let top = workTree(containing: directory) else {
      return nil
    }
    let entry = Path.join(top, ".git")
    if Path.exists(Path.join(entry, "HEAD")) { return entry }
    // In a linked work tree or a submodule, it is a file that names the directory.
    let pointer = try Folder(top).read(".git", limit: 8192)
    guard pointer.starts(with: "gitdir: ".utf8) else { return nil }
    return Path.join(
      top, String(decoding: pointer.dropFirst(8).prefix { $0 != 0x0A && $0 != 0x0D }, as: UTF8.self))
  }

  /// The git directory that a work tree shares with the others of its repository.
  package static func common(above directory: String) throws -> String? {
    guard let own = try find(above: directory) else { return nil }
    guard let pointer = try unlessMissing({ try Folder(own).read("commondir", limit: 8192) }) else {
      return own
    }
    return Path.join(own, String(decoding: pointer.prefix { $0 != 0x0A && $0 != 0x0D }, as: UTF8.self))
  }

  /// Whether the work tree above a directory may leave out files that are committed.
  package static func mayBeSparse(above directory: String) throws -> Bool {
    try find(above: directory).map { Path.exists(Path.join($0, "info/sparse-checkout")) } ?? false
  }
}
