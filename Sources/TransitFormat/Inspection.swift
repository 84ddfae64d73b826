import TransitBase
import TransitModel

/// What `check` needs to point at places in a file.
package enum Inspection {
  /// A file's text with plain line feeds; empty if it is in no encoding that we read.
  package static func text(of bytes: [UInt8]) -> String {
    Result { try SourceText(file: bytes) }.success.map { $0.text(0..<$0.end) } ?? ""
  }

  /// The comments in a file, even if the rest of it cannot be read. None if it is in no encoding that we read.
  package static func comments(in bytes: [UInt8], zone: TimeZone) -> [TaskComment] {
    guard let source = Result(catching: { try SourceText(file: bytes) }).success else { return [] }
    return CommentSection(
      under: ReservedLine.commentsHeading(in: 0..<source.end, of: source), in: source, zone: zone
    ).comments
  }

  /// Every bad value in a task's front matter, where reading stops at the first.
  package static func valueProblems(inTask bytes: [UInt8], context: TaskFile.Context) -> [Problem] {
    let markdown = Result { try MarkdownFile<TaskKey>(SourceText(file: bytes), hasComments: true) }.success
    return markdown.map { valueProblems(in: $0.fields, context: context) } ?? []
  }

  static func valueProblems(in fields: Fields<TaskKey>, context: TaskFile.Context) -> [Problem] {
    let readers: [(TaskKey, (String) throws -> Any?)] = [
      (.id, TaskFile.number), (.uuid, FieldValue.uuid), (.status, Status.init(spelled:)),
      (.statusChanged, context.time),
      (.completed, context.time), (.created, context.time), (.project, context.projectKey),
      (.type, TaskType.init(spelled:)),
    ]
    var problems: [Problem] = []
    for (key, read) in readers {
      do { _ = try fields.optional(key, read) } catch { problems.append(error) }
    }
    do { _ = try fields.metadata(.metadata) } catch { problems.append(error) }
    return problems
  }
}

extension TaskFile {
  package var text: String { markdown.source.text(0..<markdown.source.end) }

  package var numberLine: Int { markdown.fields.line(of: .id) }

  package var uuidLine: Int { markdown.fields.line(of: .uuid) }

  package var statusLine: Int { markdown.fields.line(of: .status) }
}
