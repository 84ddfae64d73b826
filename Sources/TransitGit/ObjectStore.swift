import TransitSystem

/// The name of a git object, in hex.
package struct ObjectID: Hashable, Sendable, CustomStringConvertible {
  package let description: String

  package init(_ hex: some StringProtocol) { description = String(hex) }
}

package struct TreeEntry: Hashable, Sendable {
  package static let folderMode = 0o040000

  package let id: ObjectID
  package let mode: Int

  package init(_ id: ObjectID, mode: Int = 0o100644) {
    self.id = id
    self.mode = mode
  }

  package var isFolder: Bool { mode == Self.folderMode }

  package var isSubmodule: Bool { mode == 0o160000 }

  package var isRegularFile: Bool { mode & 0o170000 == 0o100000 }
}

/// Files by their paths.
package typealias Listing = [ExactPath: TreeEntry]

/// A repository's objects and refs. libgit2 provides them where it can, and `git` elsewhere.
package protocol ObjectStore {
  /// The commit that a ref, or `HEAD`, points to; nil if there is none yet.
  func resolve(_ ref: String) throws -> ObjectID?
  func tree(of commit: ObjectID) throws -> ObjectID
  func entry(at path: ExactPath, in tree: ObjectID) throws -> TreeEntry?
  func blob(_ id: ObjectID) throws -> [UInt8]
  func writeBlob(_ bytes: [UInt8]) throws -> ObjectID
  func emptyTree() throws -> ObjectID
  /// One tree with entries set or removed by name; nil if that leaves it empty.
  func writeLevel(_ base: ObjectID?, setting entries: [ExactPath: TreeEntry?]) throws -> ObjectID?
  func writeCommit(tree: ObjectID, parents: [ObjectID], message: String, by identity: Identity) throws
    -> ObjectID
  func rawCommit(_ id: ObjectID) throws -> [UInt8]
  func writeRawCommit(_ bytes: [UInt8]) throws -> ObjectID
  /// Points a ref at `new` if it is still at `old`, or still missing. False means that another writer won.
  func swap(_ ref: String, from old: ObjectID?, to new: ObjectID, reason: String, by identity: Identity)
    throws -> Bool
}

extension ObjectStore {
  package func entry(at path: String, in tree: ObjectID) throws -> TreeEntry? {
    try entry(at: ExactPath(path), in: tree)
  }

  package func file(at path: String, in commit: ObjectID) throws -> [UInt8]? {
    guard let entry = try entry(at: path, in: tree(of: commit)), entry.isRegularFile else { return nil }
    return try blob(entry.id)
  }

  /// A tree with files or folders set or removed by path. Only the folders on those paths are rewritten.
  package func writeTree(_ base: ObjectID?, setting files: [ExactPath: TreeEntry?]) throws -> ObjectID {
    try writeSubtree(base, setting: files.map { TreeChange(path: $0.components[...], entry: $1) })
      ?? emptyTree()
  }

  /// A tree with some texts set as files, by their paths.
  package func writeTree(_ base: ObjectID?, adding texts: [String: String]) throws -> ObjectID {
    var files: [ExactPath: TreeEntry?] = [:]
    for (path, text) in texts { files[ExactPath(path)] = TreeEntry(try writeBlob(Array(text.utf8))) }
    return try writeTree(base, setting: files)
  }

  private func writeSubtree(_ base: ObjectID?, setting changes: [TreeChange]) throws -> ObjectID? {
    var entries: [ExactPath: TreeEntry?] = [:]
    for case (let name?, let group) in Dictionary(grouping: changes, by: \.path.first) {
      let own = group.first { $0.path.count == 1 }
      let below = group.filter { $0.path.count > 1 }.map {
        TreeChange(path: $0.path.dropFirst(), entry: $0.entry)
      }
      let present = try own.map(\.entry) ?? base.flatMap { try entry(at: name, in: $0) }
      if below.isEmpty || present?.isFolder == false {
        guard below.allSatisfy({ $0.entry == nil }) else {
          throw GitError("write a tree", reason: "'\(name.text)' would be both a file and a folder")
        }
        if let own { entries[name] = .some(own.entry) }
      } else {
        let folder = try writeSubtree(present?.id, setting: below)
        entries[name] = .some(folder.map { TreeEntry($0, mode: TreeEntry.folderMode) })
      }
    }
    return try writeLevel(base, setting: entries)
  }
}

private struct TreeChange {
  /// The names that lead to it from the tree being written.
  let path: ArraySlice<ExactPath>
  /// Nil removes it.
  let entry: TreeEntry?
}
