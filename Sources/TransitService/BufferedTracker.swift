import TransitBase
import TransitModel
import TransitStore
import TransitSystem

/// A tracker as an editor sees it: read once and kept, with the unsaved text of open files laid over it.
///
/// It takes no lock and changes no task: what has been fetched is left for a command to merge. It serves one thread.
/// Paths start at the tracker's folder, and texts have plain line feeds.
package final class BufferedTracker {
  private struct OpenFile {
    let text: String
    /// False for one that only shows its file. Once that has changed, the file counts.
    let isEdited: Bool
  }

  /// The tracker's files, and what is worked out from them once.
  private final class Reading {
    let snapshot: Snapshot
    let gitMark: String
    lazy var tasks = Result { try snapshot.tasks(matching: TaskQuery()) }
    lazy var finder = tasks.map(TaskFinder.init)

    init(_ snapshot: Snapshot) throws {
      self.snapshot = snapshot
      gitMark = try snapshot.workspace.gitMark()
      // There will be a question for git at each keystroke, and each would cost a process.
      try snapshot.workspace.repositoryIfAny()?.useLibGit2()
    }
  }

  /// The directory in the user's checkout that it belongs to.
  package let root: String
  /// The real path of its folder.
  package let folder: String
  /// The path by which people reach that.
  package let reachableFolder: String

  private var service: Service
  private var buffers: [ExactPath: OpenFile] = [:]
  private var reading: Reading?
  private var overlaid: Snapshot?

  /// The one that a service would use.
  package init(foundBy finding: Service) throws(TransitError) {
    var service = finding
    service.environment.mayFetchToOpen = false
    let workspace = try service.reply { try $0.open(for: .reading) }.result.get()
    root = workspace.site
    folder = workspace.folder.path
    reachableFolder = workspace.reachableFolder
    service.directory = root
    service.environment.workingDirectory = root
    self.service = service
  }

  package var hasOpenFiles: Bool { !buffers.isEmpty }

  /// Whether it is no longer in its folder, after a migration or a checkout. It must then be found again.
  package var isGone: Bool {
    do {
      return try saved().snapshot.workspace.folder.path != folder
    } catch {
      return TransitError(error).code == .noTracker
    }
  }

  /// For changes that are not made in a buffer. It refuses any that would reach a file that is open now.
  package func service(workingIn directory: String) -> Service {
    var guarded = service
    guarded.environment.workingDirectory = directory
    guarded.environment.openFiles = PathSet(buffers.keys.map { Path.join(folder, $0.text) })
    return guarded
  }

  /// Notes what an open file's buffer holds, or with nil that it has been closed.
  package func setBuffer(at path: String, to text: String?) {
    buffers[ExactPath(path)] = text.map { OpenFile(text: $0, isEdited: !isSaved($0, at: path)) }
    overlaid = nil
  }

  /// For when files have changed.
  package func forget() {
    reading = nil
    overlaid = nil
    for (path, buffer) in buffers where buffer.isEdited { setBuffer(at: path.text, to: buffer.text) }
  }

  package func foldersToWatch() throws -> [Folder] { try saved().snapshot.workspace.foldersToWatch() }

  /// What `check` would find in a file if it held this text.
  package func findings(in text: String, at path: String) throws -> [Finding] {
    try snapshot(with: text, at: path).findings(in: path)
  }

  /// The task that a file would be if it held this text.
  package func task(in text: String, at path: String) throws -> LocatedTask? {
    try snapshot(with: text, at: path).task(at: path)
  }

  /// A task whose buffer cannot be read at the moment is found as it was saved.
  package func locate(_ references: [TaskReference]) throws -> [TaskReference: LocatedTask] {
    let found = try current().locate(Set(references))
    let missing = edits.isEmpty ? [] : references.filter { found[$0] == nil }
    return try found.merging(saved().snapshot.locate(Set(missing))) { first, _ in first }
  }

  package func shown(_ task: LocatedTask) throws -> ShownTask {
    let snapshot = try current().task(at: task.path) == nil ? saved().snapshot : current()
    return try ShownTask(snapshot.detail(of: task), in: snapshot, linksFrom: saved().snapshot)
  }

  /// The tasks whose saved files name a task.
  package func tasks(naming task: TaskSummary) throws -> [LocatedTask] {
    let links = try saved().snapshot.backlinks(to: task, scanning: true)
    let references = (links.subtasks + links.blocked + links.mentioning).map { TaskReference($0.uuid) }
      .uniqued()
    let located = try locate(references)
    return references.compactMap { located[$0] }
  }

  /// The best first, by their saved names.
  package func tasks(fitting typed: String, limit: Int) throws -> [TaskSummary] {
    try saved().finder.get().tasks(fitting: typed, limit: limit)
  }

  /// The most used first.
  package func valuesInUse(of field: Plan.Field) throws -> [String] {
    try saved().tasks.get().commonestValues(of: field)
  }

  package func projects() throws -> ProjectCatalog { try current().projects }

  /// Where a new task goes that is added in a directory. Nil if a project must be named.
  package func usualProject(in directory: String) throws -> Project? {
    let snapshot = try snapshot(workingIn: directory)
    do {
      return try snapshot.workspace.checkout.standardProject(among: snapshot.projects)
    } catch let refusal as TransitError where [.invalidInput, .projectNotFound].contains(refusal.code) {
      return nil
    }
  }

  package func text(at path: String) throws -> String? { try current().text(at: path) }

  /// A task's text as an edit would leave it. Nil if it is not a whole task.
  package func text(_ text: String, after edit: TaskEdit) throws -> String? {
    try current().text(text, after: edit)
  }

  /// A task's text that ends in the user's byline, with room to write below it. Nil if it is not a whole task.
  package func text(beginningCommentIn text: String) throws -> String? {
    try current().text(beginningCommentIn: text)
  }

  private func isSaved(_ text: String, at path: String) -> Bool {
    // Where the tracker cannot be read, the next question says so.
    Result { try saved().snapshot.text(at: path) }.success??.isIdentical(to: text) ?? false
  }

  private var edits: [ExactPath: String] { buffers.filter(\.value.isEdited).mapValues(\.text) }

  private func snapshot(with text: String, at path: String) throws -> Snapshot {
    var texts = edits
    if texts[ExactPath(path)]?.isIdentical(to: text) ?? isSaved(text, at: path) { return try current() }
    texts[ExactPath(path)] = text
    return try saved().snapshot.overlaid(with: texts)
  }

  private func current() throws -> Snapshot {
    let saved = try saved().snapshot
    let snapshot = try overlaid ?? saved.overlaid(with: edits)
    overlaid = snapshot
    return snapshot
  }

  private func saved() throws -> Reading {
    if let reading, try reading.gitMark == reading.snapshot.workspace.gitMark() { return reading }
    let fresh = try Reading(snapshot(workingIn: root))
    reading = fresh
    overlaid = nil
    return fresh
  }

  private func snapshot(workingIn directory: String) throws -> Snapshot {
    try service(workingIn: directory).reply { try $0.open(for: .reading).snapshot() }.result.get()
  }
}
