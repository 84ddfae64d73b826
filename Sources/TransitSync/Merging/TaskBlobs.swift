import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitStore
import TransitSystem

/// Says which task each committed file holds, reading no blob twice.
final class TaskBlobs {
  /// Given files, returns their contents.
  private let read: ([(blob: ObjectID, path: String)]) throws -> [[UInt8]]
  private let zone: TimeZone
  private var contents: [ObjectID: (uuid: UUID?, comments: [TaskComment])] = [:]

  init(zone: TimeZone, read: @escaping ([(blob: ObjectID, path: String)]) throws -> [[UInt8]]) {
    self.zone = zone
    self.read = read
  }

  convenience init(of workspace: Workspace) {
    self.init(zone: workspace.environment.zone) { files in
      try workspace.read(blobs: files.map { ($0.blob, try workspace.pathInRepository($0.path)) })
    }
  }

  /// The UUID in each file that has one, even if it is damaged.
  func uuids(in files: Listing) throws -> [ExactPath: UUID] {
    try load(files).compactMapValues { contents[$0.id]?.uuid }
  }

  /// The comments in each task file, be it a note or damaged.
  func comments(in files: Listing) throws -> [ExactPath: [TaskComment]] {
    try load(files).compactMapValues { contents[$0.id]?.comments }
  }

  func task(in bytes: [UInt8]) -> Task? { TaskFile(committed: bytes, zone: zone, projects: nil)?.task }

  /// Returns the task files among them.
  private func load(_ files: Listing) throws -> Listing {
    let taskFiles = files.filter { $1.isRegularFile && Layout.kind(of: $0.text) == .task }
    let unread = taskFiles.filter { contents[$1.id] == nil }.map { (blob: $1.id, path: $0.text) }
    for (file, bytes) in zip(unread, try read(unread)) {
      let task = task(in: bytes)
      contents[file.blob] = (
        task?.uuid ?? TaskFile.salvageUUID(from: bytes),
        task?.comments ?? Inspection.comments(in: bytes, zone: zone)
      )
    }
    return taskFiles
  }
}
