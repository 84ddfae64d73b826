import TransitBase
import TransitJSON
import TransitStore
import TransitSystem
import TransitViews

extension Command {
  static let attach = Command(
    name: "attach", group: .change, summary: "Attach files to a task",
    details: """
      Copies each file into .transit/attachments, and links to it from the task's description. The limit \
      for a file is \(Limits.spelled(Limits.attachmentBytes)). To attach standard input, give - as FILE and \
      add --name.
      """,
    operands: [.task, .files], options: [.inputName, .noCommit],
    examples: [
      "transit attach 42 screenshot.png trace.log", "make test 2>&1 | transit attach 42 - --name test.log",
    ]
  ) { invocation, session in
    guard invocation.has(.inputName) == invocation.values(.files).contains("-") else {
      throw invocation.misuse(
        invocation.has(.inputName)
          ? "--name is only for standard input, which is given as -." : "Standard input needs --name NAME.")
    }
    let attachments = try invocation.values(.files).uniqued().map { path in
      try readAttachment(at: path, named: path == "-" ? invocation.value(.inputName) ?? path : path)
    }
    let attached = try session.ask { try $0.attach(attachments, to: invocation.task()) }
    return Output(
      json: JSON(attached.outcome.detail).adding(["attached": .array(attached.paths.map(JSON.string))]),
      lines: TaskViews(session).lines(for: attached.outcome, otherwise: "already attached"))
  }

  private static func readAttachment(at path: String, named name: String) throws -> NewAttachment {
    let limit = Limits.attachmentBytes
    do {
      let bytes =
        try path == "-" ? StandardStream.input.readToEnd(limit: limit) : Path.read(path, limit: limit)
      return try NewAttachment(named: name, bytes: bytes)
    } catch let error as SystemError where error.kind == .tooLarge {
      throw NewAttachment.tooLarge(name)
    } catch let error as SystemError {
      throw TransitError(.invalidInput, error.description, remedy: "Name a file that you can read.")
    }
  }
}

extension Operand {
  fileprivate static let files = Operand(name: "FILE", repeats: true)
}

extension Option {
  fileprivate static let inputName = Option(
    name: "name", value: "NAME", help: "The name for the file that is read from standard input")
}
