import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// Where things are: a `.transit` folder, the repository that holds it, its settings, and the caller's checkout.
///
/// Tasks are read through a `Snapshot` and changed through a `Transaction`. What a workspace learns from git it keeps, so
/// it serves one request, on one thread.
package final class Workspace {
  /// Where the git directory is read-only or another user's, a tracker can still be opened for reading.
  package enum Purpose { case reading, writing }

  package let environment: Environment
  package let folder: Folder
  /// The directory in the caller's checkout that the tracker belongs to.
  package let site: String
  /// Nil for a tracker in the code's tree.
  package let ownBranch: OwnBranch?
  package private(set) var config: ConfigFile

  package private(set) lazy var storedText = Result {
    try StoredText(in: repository(), samplePath: pathInRepository(Layout.provisionalPath(uuidStart: "")))
  }
  lazy var cache = TaskCache(forTrackerIn: root)
  /// Kept because letting go of it would wait for it.
  private var libraryLoading: BackgroundResult<Void>?
  /// Done before the first write.
  lazy var preparation = Result {
    try repository().useLibGit2()
    MergeDriverSetting(workspace: self).installOrWarn()
  }
  private lazy var foundRepository = Result { () -> Repository? in
    guard nestedRepository == nil else { return nil }
    let found =
      try ownBranch == nil ? environment.repository(containing: root) : ownBranch?.repository(in: environment)
    guard let repository = found else { return nil }
    if repository.config.promisorRemote != nil {
      repository.limitLazyFetches(toSilenceOf: try Settings(config: repository.config).timeout())
    }
    return repository
  }

  /// - Parameter directory: Where to start looking, instead of `TRANSIT_DIR` and the working directory.
  package convenience init(from directory: String?, for purpose: Purpose = .reading, environment: Environment)
    throws
  {
    let loading = purpose == .writing ? Repository.startLoadingLibGit2() : nil
    try self.init(
      at: TrackerSearch(environment: environment).location(from: directory), for: purpose,
      environment: environment)
    libraryLoading = loading
    MergeDriverSetting(workspace: self).installIfAbsent()
  }

  package convenience init(at location: TrackerLocation, for purpose: Purpose, environment: Environment)
    throws
  {
    let ownBranch = try location.tree.map {
      try OwnBranch(of: $0, from: location.site, for: purpose, in: environment)
    }
    try self.init(site: location.site, ownBranch: ownBranch, environment: environment)
    if let problem = location.markerProblem { warn(problem.message) }
  }

  /// The very `.transit` folder in a directory, even if it is a marker or a stale copy.
  package convenience init(root: String, environment: Environment) throws {
    let ownBranch = TaskWorkTree(at: root, programs: environment.programs).map(OwnBranch.init(inside:))
    try self.init(site: root, ownBranch: ownBranch, environment: environment)
  }

  private init(site: String, ownBranch: OwnBranch?, environment: Environment) throws {
    let root = ownBranch?.root ?? site
    self.environment = environment
    self.site = site
    self.ownBranch = ownBranch
    folder = try Folder(root).folder(Layout.folderName)
    config = try Self.readConfig(
      in: folder, shownAs: environment.display(Path.join(folder.path, Layout.config)))
  }

  /// The directory that holds the `.transit` folder.
  package var root: String { Path.parent(of: folder.path) }

  package var checkout: Checkout { Checkout(workspace: self) }

  /// The tracker as it is now.
  package func snapshot() throws -> Snapshot { try Snapshot(of: self) }

  /// A folder of the tracker that has its own `.git`. A commit in the outer repository would put files in its place.
  private lazy var nestedRepository = ["", Layout.tasks, Layout.projects].first {
    folder.contains(Path.join($0, ".git"))
  }

  package func repository() throws -> Repository {
    if let nested = nestedRepository {
      throw TransitError(
        .gitFailed,
        "\(display(nested)) is a separate repository, submodule or worktree, where Transit cannot commit.",
        remedy:
          "Keep \(Layout.folderName) inside that repository instead, and name it with -C, TRANSIT_DIR or the home setting."
      )
    }
    guard let repository = try foundRepository.get() else {
      throw TransitError(
        .gitFailed, "The tracker in \(root) is not in a git repository.",
        remedy: "Create one: \(.startTracker(in: root))")
    }
    return repository
  }

  package func settings() throws -> Settings {
    Settings(config: try repositoryIfAny()?.config ?? GitConfig(environment.git(in: root)))
  }

  package var calendar: DateRange.Calendar {
    DateRange.Calendar(now: environment.now, zone: environment.zone) { try self.settings().weekStart() }
  }

  package func repositoryIfAny() throws -> Repository? { try foundRepository.get() }

  package func reloadConfig() throws {
    config = try Self.readConfig(in: folder, shownAs: display(Layout.config))
  }

  /// The tracker's folder as git names it.
  package func folderInRepository() throws -> String {
    Path.relative(folder.path, to: try repository().workTree) ?? Layout.folderName
  }

  /// A path in the tracker as git names it.
  package func pathInRepository(_ path: String) throws -> String { Path.join(try folderInRepository(), path) }

  /// The tracker's folder as messages show it.
  package var shownFolder: String { environment.display(reachableFolder) }

  /// A path in the tracker as messages show it.
  package func display(_ path: String) -> String {
    environment.display(Path.join(reachableFolder, path))
  }

  /// Transit's own files in this work tree's git directory, or in the one that all work trees share.
  package func stateFolder(shared: Bool = false, creating: Bool = true) throws -> Folder {
    let repository = try repository()
    if creating { try writability.get() }
    return try Folder(
      Path.join(shared ? repository.commonDirectory : repository.gitDirectory, "transit"), creating: creating)
  }

  private lazy var writability = Result {
    let common = try repository().commonDirectory
    guard ownBranch?.isCopy != true, try Self.canWrite(in: common) else {
      throw TransitError(readOnly: common)
    }
  }

  /// Only trying shows it: a sandbox may refuse what the folder's permissions allow.
  static func canWrite(in commonDirectory: String) throws -> Bool {
    do {
      try Folder(Path.join(commonDirectory, "transit"), creating: true).withLock("probe.lock") {}
      return true
    } catch let error as SystemError where error.kind == .denied {
      return false
    }
  }

  /// Blames the change, not the file, when the changed file would be invalid: too large, say.
  func blamingChange<Value>(at path: String, _ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch let problem as Problem {
      throw TransitError(
        .invalidInput, "The change cannot be saved in \(display(path)). \(problem.cause)",
        remedy: problem.remedy
      )
    }
  }

  package func warn(_ message: Message) { environment.warn(message) }

  private static func readConfig(in folder: Folder, shownAs path: String) throws -> ConfigFile {
    do {
      return try config(from: folder.read(Layout.config, limit: Limits.fileBytes), shownAs: path)
    } catch let error as SystemError {
      let remedy: Message = "Recreate it: \(.startTracker(in: Path.parent(of: folder.path)))"
      throw (error.kind == .missing ? Problem("The file is missing.", remedy: remedy) : Problem(error)).at(
        path)
    }
  }

  /// Reads a `config.yml` of a format that this program knows.
  package static func config(from bytes: [UInt8], shownAs path: String) throws -> ConfigFile {
    let config = try Result { () throws(Problem) in try ConfigFile(bytes: bytes) }.mapError { $0.at(path) }
      .get()
    guard config.isSupported else {
      let isMarker = config.format == ConfigFile.supportedFormat
      throw TransitError(
        .unsupportedFormat,
        isMarker
          ? "\(path) says format \(config.format), which means that the tasks are on their own branch, but it names no branch."
          : "\(path) says format \(config.format), but this version of Transit reads only formats up to \(ConfigFile.supportedFormat).",
        remedy: isMarker
          ? "Add 'branch: \(TaskBranch.standard.name)', or upgrade Transit." : "Upgrade Transit.")
    }
    return config
  }
}
