import TransitAPI
import TransitFormat
import TransitModel
import TransitSystem
import TransitTracker

extension Command {
  static let mergeDriver = Command(
    name: "merge-driver", group: .setUp, summary: "Merge three versions of a task by field; git runs this",
    details:
      "The result replaces OURS. Exit 1 means that the two sides are different tasks, or cannot be merged.",
    operands: ["BASE", "OURS", "THEIRS", "PATH"].map { Operand(name: $0) },
    examples: ["transit merge-driver %O %A %B %P"]
  ) { invocation, session in
    let arguments = invocation.command.operands.map(invocation.required)
    let files = try arguments.prefix(3).map {
      (folder: try Folder(Path.parent(of: Path.join(".", $0))), name: Path.name(of: $0))
    }
    let versions = try files.map { try $0.folder.read($0.name, limit: Limits.fileBytes) }
    let merge = FileMerge(
      base: versions[0].isEmpty ? nil : versions[0], ours: MergeSide(versions[1]),
      theirs: MergeSide(versions[2]), zone: session.surroundings.zone)
    let path = arguments[3]
    switch merge.outcome(
      as: Layout.kind(inRepository: path))
    {
    case .merged(let bytes, let losses):
      try files[1].folder.write(bytes, to: files[1].name)
      for loss in losses { session.console.warn("\(path): \(loss)") }
      return Output(json: ["losses": .array(losses.map { JSON($0, owner: path) })], lines: [])
    case .differentTasks:
      try files[1].folder.write(merge.sideBySide(), to: files[1].name)
      throw TransitError(
        .invalidFile, "\(path) is a different task on each side.",
        remedy: "Separate them: transit check --fix")
    case .conflict:
      throw TransitError(
        .invalidFile, "\(path) cannot be read by field, and both sides changed it.",
        remedy: "Settle it in an editor.")
    }
  }
}
