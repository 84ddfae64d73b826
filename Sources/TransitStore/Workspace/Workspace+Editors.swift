import TransitBase
import TransitGit
import TransitSystem

/// For a caller that is an editor's companion, and lives long.
extension Workspace {
  /// A merge could change any file, so none may be started while this holds.
  package var hasOpenFiles: Bool {
    environment.openFiles.sorted().contains { Path.relative($0, to: folder.path) != nil }
  }

  func isOpen(_ path: String) -> Bool { environment.openFiles.contains(Path.join(folder.path, path)) }

  func requireClosed(_ paths: [String]) throws {
    guard !environment.openFiles.isEmpty, let open = paths.first(where: isOpen) else { return }
    throw TransitError(
      .repositoryBusy, "This would change \(display(open)), which is open in the editor.",
      remedy: "Close that file, and try again.")
  }

  /// The path by which people reach the tracker's folder.
  package var reachableFolder: String { ownBranch?.link ?? folder.path }

  /// It differs once HEAD, the index or the clone's config has changed. Reading it starts no process.
  package func gitMark() throws -> String {
    let index = try GitDirectory.find(above: root).flatMap { FileStamp(path: Path.join($0, "index")) }
    let config = try GitDirectory.common(above: root).flatMap { FileStamp(path: Path.join($0, "config")) }
    return "\(try GitDirectory.headMark(above: root) ?? "") \(index?.text ?? "") \(config?.text ?? "")"
  }
}
