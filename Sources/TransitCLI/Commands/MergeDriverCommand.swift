import TransitJSON
import TransitStore

extension Command {
  static let mergeDriver = Command(
    name: "merge-driver", group: .plumbing, summary: "Merge three versions of a task by field; git runs this",
    details:
      "The result replaces OURS. Exit code 1 means that the two sides are different tasks, or cannot be merged.",
    operands: ["BASE", "OURS", "THEIRS", "PATH"].map { Operand(name: $0) },
    examples: ["transit merge-driver %O %A %B %P"]
  ) { invocation, session in
    let arguments = invocation.command.operands.map(invocation.required)
    let path = arguments[3]
    let losses = try session.ask {
      $0.mergeFile(base: arguments[0], ours: arguments[1], theirs: arguments[2], path: path)
    }
    for loss in losses { session.console.warn("\(path): \(loss)") }
    return Output(json: ["losses": .array(losses.map { JSON($0, owner: path) })], lines: [])
  }
}
