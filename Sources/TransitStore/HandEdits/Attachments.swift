import TransitBase
import TransitMarkdown
import TransitModel
import TransitSystem

/// The files in the tracker's folder that some tasks link to. They are committed with the tasks.
struct Attachments {
  private(set) var paths: PathSet = []
  private var names: PathSet = []
  private let workspace: Workspace

  init(of tasks: [(task: Task, path: String)], in workspace: Workspace) throws {
    self.workspace = workspace
    for (task, path) in tasks {
      for links in ([task.description] + task.comments.map(\.text)).map(Links.init) {
        paths.formUnion(try links.paths.compactMap { try resolve($0, from: Path.parent(of: path)) })
        names.formUnion(links.names)
        paths.formUnion(
          try links.names.flatMap { name in
            try ["", Path.parent(of: path)].compactMap { try resolve(name, from: $0) }
          })
      }
    }
  }

  func contains(_ path: String) -> Bool { paths.contains(path) || names.contains(Path.name(of: path)) }

  /// Those that are there, and fit to be committed.
  func committablePaths() -> [String] {
    paths.sorted().filter { Layout.kind(of: $0) == .other && obstacle(to: $0) == nil }
  }

  /// Why a linked file cannot be committed; nil if it can.
  func obstacle(to path: String) -> LeftOutFile.Reason? {
    // A path that cannot be followed, through a link or to nothing, leads to no regular file either.
    guard let size = Result(catching: { try workspace.folder.sizeOfRegularFile(at: path) }).success ?? nil
    else { return .notRegular }
    return size > Limits.attachmentBytes ? .tooLarge : nil
  }

  /// A link's path in the tracker's folder; nil if it leads out of that. One with a leading slash starts at the repository's top.
  private func resolve(_ link: String, from folder: String) throws -> String? {
    let home = try workspace.folderInRepository()
    var components = link.hasPrefix("/") ? [] : Path.components(of: Path.join(home, folder))
    for component in Path.components(of: link) where component != "." {
      if component != ".." {
        components.append(component)
      } else if components.popLast() == nil {
        return nil
      }
    }
    return link.utf8.contains(0) ? nil : Path.relative(components.joined(separator: "/"), to: home)
  }
}
