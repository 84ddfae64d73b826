import TransitSystem

/// The note that is kept of an update of the work tree, until it has finished or been taken back.
///
/// Git updates files, then the index, then the branch, and leaves whatever it has done when a step fails. Half-written
/// files would then pass for the user's own edits. But later on, whole ones may be just that: the user's own merge of
/// the same commit gives the same bytes.
struct UnfinishedUpdate {
  private static let noteName = "transit/unfinished-update"
  /// Written where an update could not be taken back at once: each file that it left, and the file's stamp then.
  private static let leftoversName = "transit/unfinished-update-leftovers"

  private let repository: Repository
  private let state: Folder
  private let old: ObjectID
  private let new: ObjectID
  /// The files that had local changes before.
  private let edited: [String]

  init(to commit: ObjectID, in repository: Repository) throws {
    self.repository = repository
    state = try Folder(repository.gitDirectory)
    old = try Self.head(of: repository)
    new = commit
    edited = try repository.uncommittedPaths(under: ".")
  }

  init?(pendingIn repository: Repository) throws {
    self.repository = repository
    state = try Folder(repository.gitDirectory)
    guard let noted = try Self.records(Self.noteName, in: state), noted.count >= 2 else { return nil }
    old = ObjectID(noted[0])
    new = ObjectID(noted[1])
    edited = Array(noted[2...])
  }

  var isPending: Bool { state.contains(Self.noteName) }

  func begin() throws {
    try unlessMissing { try state.remove(Self.leftoversName) }
    try state.write(Repository.list([old.description, new.description] + edited), to: Self.noteName)
  }

  /// For the moment at which git has ended, when nobody else can have touched the files yet.
  ///
  /// A failure here leaves the note in place, which is how the caller learns of it.
  func end(hasSucceeded: Bool) {
    var written: [String] = []
    do {
      if !hasSucceeded {
        written = try touchedFiles().filter { $0.state != .edited }.map(\.path)
        try restore(written)
      }
      try forget()
    } catch {
      _ = Result {
        try state.write(Repository.list(written.flatMap { [$0, stamp(of: $0)] }), to: Self.leftoversName)
      }
    }
  }

  func takeBackWhatIsProvablyOurs() throws -> [String] {
    // The files of the user's merge, or of a later commit, are not the update's.
    guard try repository.operationInProgress() == nil, try Self.head(of: repository) == old else {
      try forget()
      return []
    }
    let leftovers = try Self.records(Self.leftoversName, in: state) ?? []
    let untouched = PathSet(
      stride(from: 1, to: leftovers.count, by: 2).filter { stamp(of: leftovers[$0 - 1]) == leftovers[$0] }.map
      { leftovers[$0 - 1] })
    // After a power cut there are no stamps. Only git can have cut a file off, and a whole file does no harm.
    let paths = try touchedFiles().filter { $0.state == .cutOff || untouched.contains($0.path) }.map(\.path)
    try restore(paths)
    try forget()
    return paths
  }

  private enum FileState { case missing, whole, cutOff, edited }

  /// The files that the update changes, and that now differ from HEAD although they did not before.
  private func touchedFiles() throws -> [(path: String, state: FileState)] {
    let before = try repository.files(in: old)
    let after = try repository.files(in: new)
    let wasEdited = PathSet(edited)
    return try PathSet(repository.uncommittedPaths(under: ".")).sorted().compactMap { path in
      let versions = [after[ExactPath(path)], before[ExactPath(path)]]
      guard !wasEdited.contains(path), versions[0] != versions[1] else { return nil }
      return (path, try state(of: path, versions: versions.compactMap { $0 }))
    }
  }

  private func state(of path: String, versions: [TreeEntry]) throws -> FileState {
    guard versions.allSatisfy(\.isRegularFile) else { return .edited }
    guard let bytes = try unlessMissing({ try Folder(repository.workTree).read(path) }) else {
      return .missing
    }
    let wholes = try versions.map {
      try repository.git.run(["cat-file", "--filters", "--path=" + path, $0.id.description])
    }
    if wholes.contains(bytes) { return .whole }
    // A write that fails stops at the end of a disk block.
    return bytes.count.isMultiple(of: 512) && wholes.contains { $0.starts(with: bytes) } ? .cutOff : .edited
  }

  private func restore(_ paths: [String]) throws {
    if paths.isEmpty { return }
    let top = try Folder(repository.workTree)
    // Removing them first makes room on a full disk.
    for path in paths { try unlessMissing { try top.remove(path) } }
    let before = try repository.files(in: old)
    let index = try repository.git.entries(["ls-files", "--stage", "-z"])
    let staged = paths.filter { index[ExactPath($0)] != before[ExactPath($0)] }
    if !staged.isEmpty { try repository.unstage(staged) }
    let tracked = paths.filter { before[ExactPath($0)] != nil }
    if !tracked.isEmpty {
      try repository.git.change(
        ["checkout-index", "--force", "--index", "-z", "--stdin"], input: Repository.list(tracked))
    }
  }

  private func forget() throws {
    try unlessMissing { try state.remove(Self.leftoversName) }
    try state.remove(Self.noteName)
  }

  private func stamp(of path: String) -> String {
    FileStamp(path: Path.join(repository.workTree, path))?.text ?? "missing"
  }

  private static func head(of repository: Repository) throws -> ObjectID {
    try repository.objects.resolve("HEAD") ?? repository.objects.emptyTree()
  }

  private static func records(_ name: String, in state: Folder) throws -> [String]? {
    try unlessMissing { try state.read(name) }?.split(separator: 0).map {
      String(decoding: $0, as: UTF8.self)
    }
  }
}
