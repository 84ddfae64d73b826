import TransitBase
import TransitFormat
import TransitGit
import TransitModel

extension Snapshot {
  /// The tasks as the commits of imports added them. One whose commit was squashed, or is not in this clone, is missing.
  package func tasksAsImported() throws -> [UUID: (task: Task, commit: String)] {
    let repository = try workspace.repository()
    let commits = try repository.commits(["--extended-regexp", "--grep=^Import [0-9]+ tasks? from ", "HEAD"])
    let diffs = try repository.diffs(of: commits, touching: [workspace.pathInRepository(Layout.tasks)])
    let arrivals = try diffs.flatMap { diff in
      let added = diff.files.filter(\.isNew).compactMap { file in file.new.map { (blob: $0, path: file.path) }
      }
      return try workspace.read(blobs: added).compactMap { bytes in
        workspace.readable(task: bytes, projects: projects).map {
          (task: $0.task, commit: diff.id.description)
        }
      }
    }
    return arrivals.keyed(by: \.task.uuid)
  }
}
