import TransitBase
import TransitModel
import TransitSystem

/// A file in the tracker's folder that `commit` and `sync` do not take.
package struct LeftOutFile {
  package enum Reason: String {
    case notLinked = "not-linked"
    case tooLarge = "too-large"
    case notRegular = "not-regular"
    case conflictCopy = "conflict-copy"
    case ignored

    package var explanation: String {
      switch self {
      case .notLinked: "no task links to it"
      case .tooLarge: "over the limit of \(Limits.spelled(Limits.attachmentBytes))"
      case .notRegular: "not a regular file"
      case .ignored: "ignored by git"
      case .conflictCopy: "a file-sync tool's conflict copy"
      }
    }

    fileprivate var remedy: Message {
      switch self {
      case .notLinked: "To share such a file, link to it or commit it with git."
      case .tooLarge, .notRegular: "To share such a file, commit it with git."
      case .ignored: "To share such a file, change the ignore rules or use git add --force."
      case .conflictCopy: "Copy what you need from it into the original, and delete it."
      }
    }
  }

  /// As messages show it.
  package let path: String
  package let reason: Reason
}

/// What differs from HEAD in the tracker's folder, sorted into what Transit commits and what it leaves out.
package struct PendingFiles {
  package private(set) var paths: [String] = []
  package private(set) var leftOut: [LeftOutFile] = []

  package init(of snapshot: Snapshot) throws {
    let workspace = snapshot.workspace
    let repository = try workspace.repository()
    let folder = try workspace.folderInRepository()
    let changed = try workspace.paths(inTracker: repository.uncommittedPaths(under: folder))
    // Editors' leftovers are ignored so that nobody need hear of them.
    let ignored = try workspace.paths(inTracker: repository.ignoredPaths(under: folder)).filter {
      !Path.components(of: $0).contains(where: Layout.isHidden)
    }
    lazy var linked = Result { try Self.attachments(in: snapshot) }
    func obstacle(to path: String) throws -> LeftOutFile.Reason? {
      if try workspace.isAlwaysCommitted(path) { return nil }
      if ConflictCopy.isMarked(path) { return .conflictCopy }
      return try linked.get().contains(path) ? linked.get().obstacle(to: path) : .notLinked
    }
    for path in changed {
      let reason = try obstacle(to: path)
      if let reason {
        leftOut.append(LeftOutFile(path: workspace.display(path), reason: reason))
      } else {
        paths.append(path)
      }
    }
    for path in ignored where try Layout.kind(of: path) != .other || linked.get().contains(path) {
      leftOut.append(LeftOutFile(path: workspace.display(path), reason: .ignored))
    }
  }

  private static func attachments(in snapshot: Snapshot) throws -> Attachments {
    let tasks = try snapshot.tasksWithLinks().map {
      (try snapshot.file(of: $0).task, $0.path)
    }
    return try Attachments(of: tasks, in: snapshot.workspace)
  }
}

extension Workspace {
  /// Transit's files that differ from HEAD, without new attachments.
  package func uncommittedPaths() throws -> [String] {
    try paths(inTracker: repository().uncommittedPaths(under: folderInRepository())).filter(isAlwaysCommitted)
  }

  func warn(ofLeftOut files: [LeftOutFile]) {
    for (reason, group) in Dictionary(grouping: files, by: \.reason).sorted(by: {
      $0.key.rawValue < $1.key.rawValue
    }) {
      warn(
        "Not committed: \(group.map(\.path).listedBriefly) (\(reason.explanation)). \(reason.remedy)")
    }
  }

  fileprivate func isAlwaysCommitted(_ path: String) throws -> Bool {
    try Layout.kind(of: path) != .other || [Layout.config, Attachments.exemption.path].contains(path)
      || Layout.isTemplate(path)
      || StandardFiles.paths.contains(path) || isCommitted(path)
  }

  fileprivate func paths(inTracker pathsInRepository: [String]) throws -> [String] {
    let folder = try folderInRepository()
    return PathSet(pathsInRepository.compactMap { Path.relative($0, to: folder) }).sorted()
  }
}
