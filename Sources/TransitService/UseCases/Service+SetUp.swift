import TransitFormat
import TransitStore
import TransitSystem

/// A tracker that has just been started, or was found to be there.
package struct StartedTracker {
  /// The directory that holds its folder.
  package let root: String
  package let folder: String
  /// As messages show it.
  package let shownFolder: String
  /// Nil for a tracker in the code's tree.
  package let branch: String?
  package let outcome: StartOutcome
  package let madeRepository: Bool
  package let remote: String?
  /// Whether the code's branch has the tracker, or its marker.
  package let isCommitted: Bool

  fileprivate init(_ workspace: Workspace, _ outcome: StartOutcome, at site: NewSite) throws {
    root = workspace.site
    folder = workspace.folder.path
    shownFolder = workspace.shownFolder
    branch = workspace.ownBranch?.branch.name
    self.outcome = outcome
    madeRepository = site.madeRepository
    remote = try workspace.remoteName()
    isCommitted = try site.hasCommittedTracker()
  }
}

extension Service {
  /// Starts a tracker in a directory, and a git repository if there is none. A tracker that is there stays where it is.
  package func startTracker(in directory: String, placed placement: Placement = .tree) -> Reply<
    StartedTracker
  > {
    reply { call in
      let environment = call.environment
      let site = try NewSite(directory, environment: environment)
      if placement == .branch {
        let (workspace, outcome) = try BranchCreation(at: site, environment: environment).run(
          committing: allowing(.asConfigured))
        return try StartedTracker(workspace, outcome, at: site)
      }
      if let found = try TrackerLocation.nearest(to: site.root, in: environment), found.site == site.root,
        found.tree != nil
      {
        return try StartedTracker(
          Workspace(at: found, for: .writing, environment: environment), .found, at: site)
      }
      let creation = try TrackerCreation(at: site, environment: environment)
      try creation.complete(with: call.writer(for: creation.workspace))
      return try StartedTracker(creation.workspace, creation.isNew ? .started : .found, at: site)
    }
  }

  /// Whether there is code that a new tracker could be kept apart from.
  package func hasChoiceOfPlacement(in directory: String) -> Reply<Bool> {
    reply { try NewSite.holdsOnlyCode(directory, environment: $0.environment) }
  }

  /// The directory that holds the tracker, and the folders in which a change would show on a board.
  package func location() -> Reply<(root: String, folders: [Folder])> {
    reply { call in
      let workspace = try call.workspace()
      return (workspace.site, try workspace.foldersToWatch())
    }
  }

  /// Outside any tracker, those for the whole user.
  package func settings() -> Reply<Settings> {
    reply { try settingsEditor(for: $0).current() }
  }

  /// A nil value returns the setting to its default. If that has turned sync on, `catchUp` is to follow.
  package func changeSetting(_ setting: Setting, to value: String?) -> Reply<
    (value: String?, hasTurnedSyncOn: Bool)
  > {
    reply { call in
      let editor = settingsEditor(for: call)
      let wasOff = try editor.current()[.sync] == SyncMode.off.rawValue
      try editor.set(setting, to: value)
      let settings = try editor.current()
      return (settings[setting], wasOff && settings[.sync] != SyncMode.off.rawValue)
    }
  }

  package func installHook() -> Reply<(path: String, isNew: Bool)> {
    reply { try PreCommitHook(of: $0.workspace()).install() }
  }

  /// Tells the project's coding agents of Transit, in files that it does not commit.
  package func installAgentFiles() -> Reply<[AgentFiles.Outcome]> {
    reply { try AgentFiles(for: $0.workspace(), isNamed: directory != nil).install() }
  }

  /// Merges three versions of a file for git, which names them. The result replaces `ours`.
  package func mergeFile(base: String, ours: String, theirs: String, path: String) -> Reply<[MergeLoss]> {
    reply {
      try MergeDriver(base: base, ours: ours, theirs: theirs, path: path, environment: $0.environment).run()
    }
  }

  private func settingsEditor(for call: Call) -> SettingsEditor {
    SettingsEditor(from: directory, opening: { try call.workspace() }, in: call.environment)
  }
}

extension Workspace {
  /// The tracker's own folder comes first.
  func foldersToWatch() throws -> [Folder] {
    try [folder, ClaimMirror(of: self).folder(), ownBranch?.tree.fetchedRefsFolder()].compactMap { $0 }
  }
}
