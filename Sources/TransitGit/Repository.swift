import TransitSystem

/// One work tree of a git repository. Paths given to it are relative to the top of that tree.
package final class Repository {
  package let workTree: String
  /// This work tree's own git directory.
  package let gitDirectory: String
  /// The git directory that all its work trees share.
  package let commonDirectory: String
  package private(set) var git: Git
  package let config: GitConfig

  /// Loading libgit2 takes milliseconds, so `git` serves until `useLibGit2` says that there is real work.
  package var objects: any ObjectStore { library ?? CommandStore(git: git) }

  /// Patterns for the only refs that count as this work tree's branches. Nil for all branches.
  package var branchScope: [String]?
  /// Starts the reflog's line for each commit that Transit makes here.
  package var reflogLabel = Repository.plainReflogLabel
  package static let plainReflogLabel = "transit"

  private var library: LibGit2Store?
  private lazy var knownIdentity = Result { try Identity(plainlySetIn: config) ?? Identity(git) }

  /// The repository that holds a directory, or nil if none does.
  ///
  /// - Parameter overrides: Git settings that hold for this object, whatever the files say.
  package init?(
    containing directory: String, programs: Programs = Programs(),
    overrides: [(key: String, value: String)] = []
  ) throws {
    let explicit = try Self.explicitLocation(containing: directory)
    let question = [
      "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir",
    ]
    let finder = Git(in: directory, programs: programs).setting(explicit).configuring(overrides)
    let settings = BackgroundResult { try GitConfig(finder) }
    let paths: [String]
    do {
      paths = try finder.text(question).split(separator: "\n").map(String.init)
    } catch let error as GitError where error.reason.hasPrefix("not a git repository (or any") {
      return nil
    }
    guard paths.count == 3 else {
      throw GitError(
        "find the repository", reason: "git is older than 2.31, or a folder's name has a line break")
    }
    workTree = paths[0]
    gitDirectory = paths[1]
    commonDirectory = paths[2]
    git = Git(in: workTree, programs: programs).setting(explicit).configuring(overrides)
    config = try settings.get()
  }

  /// In a partial clone, ends any command whose own fetch hears nothing for this many milliseconds.
  package func limitLazyFetches(toSilenceOf patience: Int) {
    git.lazyFetchWatch = config.promisorRemote.map { LazyFetchWatch(remote: $0, patience: patience) }
  }

  /// Lets the library load while the caller does other work. `useLibGit2` reports a failure.
  package static func startLoadingLibGit2() -> BackgroundResult<Void> {
    BackgroundResult(LibGit2Store.loadLibrary)
  }

  package func useLibGit2() throws {
    // Merging needs it even where the objects are left to git.
    try LibGit2Store.loadLibrary()
    guard library == nil, !config.needsGitItself else { return }
    library = try LibGit2Store(gitDirectory: gitDirectory, programs: git.programs)
  }

  /// Starts the helper for the next `objects.swap` now, so that it loads while the caller does other work.
  package func prepareToSwap() throws { try library?.prepareToSwap() }

  /// The user as `git commit` would name them, or nil if it would refuse for want of a name.
  package func identity() throws -> Identity? { try knownIdentity.get() }

  /// Where git looks for hooks, which `core.hooksPath` may change.
  package func hooksDirectory() throws -> String {
    try git.text(["rev-parse", "--path-format=absolute", "--git-path", "hooks"])
  }

  /// A repository named by `GIT_DIR` and `GIT_WORK_TREE`, if that work tree holds the directory.
  private static func explicitLocation(containing directory: String) throws -> [String: String] {
    guard let gitDirectory = ThisProcess.variable("GIT_DIR"),
      let named = ThisProcess.variable("GIT_WORK_TREE"),
      let workTree = try unlessMissing({ try Path.resolve(named) }),
      Path.relative(directory, to: workTree) != nil,
      directory == workTree || !Path.exists(Path.join(directory, ".git"))
    else { return [:] }
    return ["GIT_DIR": try Path.resolve(gitDirectory), "GIT_WORK_TREE": workTree]
  }
}
