import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// Starts a tracker in a directory of the code's tree. Files already there are kept.
package struct TrackerCreation {
  package let workspace: Workspace
  /// False if the tracker was there already.
  package let isNew: Bool
  /// Makes as much as a workspace needs in order to open. `complete` does the rest.
  package init(at site: NewSite, environment: Environment) throws {
    let root = site.root
    let folder = try Folder(root).folder(Layout.folderName, creating: true)
    isNew = !folder.contains(Layout.config)
    if isNew { try folder.write(Array(ConfigFile.initialText.utf8), to: Layout.config) }
    workspace = try Workspace(root: root, environment: environment)
  }

  /// Adds the standard files and folders that are missing, and commits them.
  package func complete(with writer: Writer) throws {
    try writer.transact(evenDuringGitOperation: true) { transaction in
      try transaction.save(StandardFiles.missing(from: workspace.folder))
      for name in [Layout.tasks, Layout.projects] { _ = try workspace.folder.folder(name, creating: true) }
      let paths = try ([Layout.config] + StandardFiles.paths).filter { try !workspace.isCommitted($0) }
      let subject = paths.contains(Layout.config) ? "Start a Transit tracker" : "Restore Transit's own files"
      if !paths.isEmpty { transaction.commit(paths, message: CommitMessage(subject)) }
    }
  }
}
