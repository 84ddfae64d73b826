import TransitBase
import TransitFormat
import TransitModel

/// The identity that a note or a copy gets when it is made a task. It is derived, so that two clones give the same one.
struct Adoption {
  private(set) var uuid: UUID
  let created: Timestamp
  /// The file as it was first committed, or as it is if it never was.
  let firstBytes: [UInt8]

  /// - Parameter place: A committed file's path in the tracker; for any other, something that no two clones share.
  init(place: String, firstBytes: [UInt8], created: Timestamp) {
    uuid = .derived(from: place + "\n" + String(utf8: firstBytes.filter { $0 != 0x0D }))
    self.created = created
    self.firstBytes = firstBytes
  }

  /// This one, and then those that serve if an earlier task began as the same text in the same place.
  var alternatives: some Sequence<Adoption> {
    sequence(first: self) { previous in
      var next = previous
      next.uuid = .derived(from: previous.uuid.description)
      return next
    }
  }

  /// A note or a copy as a whole task with this identity. Its number is as typed.
  func task(from bytes: [UInt8], at path: String, in snapshot: Snapshot) throws
    -> TaskFile
  {
    let context = snapshot.context
    guard let note = try HandwrittenFile(bytes: bytes) else {
      let copy = try TaskFile(bytes: bytes, context: context)
      var task = copy.task
      task.uuid = uuid
      task.created = created
      return try copy.updated(to: task)
    }
    let name = try Valid.name(Layout.stem(of: path), of: "task")
    let project = note.namesProject ? "" : try Self.standardProject(in: snapshot)
    return try note.completed(
      from: Task(uuid: uuid, name: name, type: .standard, project: project, created: created),
      context: context)
  }

  private static func standardProject(in snapshot: Snapshot) throws -> String {
    let projects = snapshot.projects
    do {
      return try snapshot.workspace.checkout.standardProject(among: projects).key
    } catch let refusal as TransitError where refusal.code == .invalidInput {
      throw Problem(
        "The new task names no project, and there are several.",
        remedy:
          "Give it front matter with 'project: \(projects.active.first?.key ?? "")', or set a default: \(.changeSetting("project", to: "NAME"))"
      )
    }
  }
}
