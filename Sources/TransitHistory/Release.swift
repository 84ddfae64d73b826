import TransitBase
import TransitGit
import TransitModel
import TransitStore
import TransitSystem

/// What lies between two tags of the code: `v1.0..v1.1`. Without the second it runs up to now.
struct Release {
  private struct End {
    let commit: ObjectID
    let time: Timestamp
  }

  /// As it was typed.
  let name: String
  private let start: End?
  private let end: End?
  private let repository: Repository

  /// Nil unless the text is a range of which some end is a tag, or anything else that names a commit.
  init?(typed text: String, in workspace: Workspace) throws {
    let names = text.split(separator: "..", maxSplits: 1, omittingEmptySubsequences: false).map {
      String($0).trimmed
    }
    guard names.count == 2, try workspace.repositoryIfAny() != nil else { return nil }
    let repository = try workspace.checkout.codeRepository()
    let ends = try names.map { name in
      try repository.taggedCommit(named: name).map {
        End(commit: $0.id, time: Timestamp(seconds: $0.seconds))
      }
    }
    guard ends.contains(where: { $0 != nil }) else { return nil }
    if let unknown = zip(names, ends).first(where: { !$0.isEmpty && $1 == nil })?.0 {
      throw TransitError(
        .invalidInput, "There is no tag \(unknown.quoted).",
        remedy: "\(Suggestion.hint(for: unknown, among: try repository.tagNames()))See them all: git tag")
    }
    if let start = ends[0], let end = ends[1], start.commit != end.commit,
      try repository.isAncestor(end.commit, of: start.commit)
    {
      throw TransitError(
        .invalidInput, "The range \(text.quoted) runs backwards.", remedy: "Put the earlier tag first.")
    }
    name = text.trimmed
    start = ends[0]
    end = ends[1]
    self.repository = repository
  }

  var startTime: Timestamp? { start?.time }

  var endTime: Timestamp? { end?.time }

  /// Those of the tasks that were finished in it.
  ///
  /// Where the tags hold the tracker, its files say so exactly, even for work that was done early and merged late.
  /// Otherwise the tags' times decide.
  func finished(among tasks: [TaskSummary], in snapshot: Snapshot) throws -> [TaskSummary] {
    let workspace = snapshot.workspace
    let folder = try workspace.folderInRepository()
    guard workspace.ownBranch == nil,
      try repository.commonDirectory == workspace.repository().commonDirectory,
      let last = try end?.commit ?? repository.objects.resolve("HEAD"),
      try FolderRole(of: folder, in: last, repository) == .tracker
    else {
      return tasks.filter { task in
        guard let completed = task.completed?.seconds else { return false }
        return completed > start?.time.seconds ?? .min && completed <= end?.time.seconds ?? .max
      }
    }
    let before =
      try start.map { try repository.files(in: $0.commit, under: Path.join(folder, Layout.tasks)) } ?? [:]
    let after = try repository.files(in: last, under: Path.join(folder, Layout.tasks))
    let already = try versions(in: before.filter { after[$0] != $1 }, of: snapshot)
    let reached = try versions(in: after.filter { before[$0] != $1 }, of: snapshot)
    return tasks.compactMap { current in
      guard let version = reached[current.uuid], version.status.isTerminal,
        already[current.uuid]?.status != version.status
      else { return nil }
      // What an import or a new tracker has brought may have been finished long before.
      let isBrought =
        already[current.uuid] == nil && (before.isEmpty || version.metadata[Metadata.importedID] != nil)
      if isBrought, version.completed?.seconds ?? .max < start?.time.seconds ?? .min { return nil }
      var task = current
      task.datedStatus = version.datedStatus
      return task
    }
  }

  private func versions(in files: [ExactPath: TreeEntry], of snapshot: Snapshot) throws -> [UUID: Task] {
    let blobs = files.filter { $1.isRegularFile && Layout.kind(inRepository: $0.text) == .task }.map {
      (blob: $1.id, path: $0.text)
    }
    let tasks = try snapshot.workspace.tasks(in: blobs, projects: nil)
    return blobs.compactMap { tasks[$0.blob] ?? nil }.keyed(by: \.uuid)
  }
}
