import TransitBase
import TransitFormat
import TransitJSON
import TransitModel
import TransitSystem

extension Dialect {
  static let backlog = Dialect(
    container: .folder, days: .local, writesUTC: true, isScopedByName: true, adapt: Backlog.read)
}

/// A Backlog.md folder.
private enum Backlog {
  static let taskFolders = ["tasks", "completed", "drafts", "archive/tasks", "archive/drafts"]

  static func read(into source: inout Source) throws {
    let folder = try folder(at: source.request.path)
    let config = try unlessMissing {
      try source.decoded(folder.root.read("config.yml", limit: Limits.fileBytes))
    }
    source.name = JSON(.mapping(ForeignText.yaml(String(utf8: config ?? [])).fields))["project_name"]?.string
    let milestones = try milestones(in: folder, of: &source)
    let columns = source.columns
    for path in try taskFolders.flatMap(folder.paths) {
      do {
        let file = try folder.file(at: path, of: source)
        source.add(file.members ?? [], at: path, using: columns)
        complete(&source.records[source.records.count - 1], from: file, milestones: milestones)
      } catch {
        source.refused.append(ImportNote(record: path, text: Problem(error).cause))
      }
    }
  }

  static func folder(at path: String) throws -> MarkdownFolder {
    let candidates = [path, Path.join(path, "backlog"), Path.join(path, ".backlog")]
    let root = candidates.first { root in taskFolders.contains { Path.exists(Path.join(root, $0)) } }
    guard let root else {
      throw TransitError(
        .invalidInput, "\(path) is not a Backlog.md folder.",
        remedy: "Name the folder that contains the 'tasks' folder.")
    }
    return MarkdownFolder(root: try Folder(root))
  }

  /// Their titles, by their IDs.
  static func milestones(in folder: MarkdownFolder, of source: inout Source) throws -> [String: JSON] {
    var titles: [String: JSON] = [:]
    for path in try ["milestones", "archive/milestones"].flatMap(folder.paths) {
      do {
        let fields = JSON.object(try folder.file(at: path, of: source).members ?? [])
        if let id = fields["id"]?.string, titles[id] == nil { titles[id] = fields["title"] }
      } catch {
        source.remarks.append("\(path) was left out. \(Problem(error).cause)")
      }
    }
    return titles
  }

  static func complete(_ record: inout Record, from file: MarkdownFolder.File, milestones: [String: JSON]) {
    record.repairs = file.repairs
    if record.value(for: .name) == nil {
      record.derive(.name, .string(MarkdownFolder.stem(of: record.place)), from: "file name")
      record.repairs.append("It has no title, so the file's name was used.")
    }
    let (description, comments) = splitComments(from: file.body)
    record.derive(.description, .string(description), from: "body")
    record.derive(.comments, .array(comments), from: "body")
    record.derive(
      .plan(.milestone), record["milestone"]?.string.flatMap { milestones[$0] }, from: "milestone")
    record.ending = ["archive": .abandoned, "completed": .done][Path.components(of: record.place)[0]]
  }

  /// Between two markers, each comment is `key: value` lines and its text, each ended by `---`. Anything else stays where it is.
  static func splitComments(from body: String) -> (description: String, comments: [JSON]) {
    let lines = body.lines
    guard let start = lines.firstIndex(of: "<!-- COMMENTS:BEGIN -->"),
      let end = lines[start...].firstIndex(of: "<!-- COMMENTS:END -->")
    else { return (body, []) }
    let parts = lines[(start + 1)..<end].split(separator: "---", omittingEmptySubsequences: false).map {
      $0.joined(separator: "\n").trimmed
    }
    guard !parts.count.isMultiple(of: 2), parts.last?.isEmpty == true else { return (body, []) }
    var comments: [JSON] = []
    for index in stride(from: 1, to: parts.count, by: 2) {
      let header = parts[index - 1].lines.map { $0.cut(at: ":") ?? ($0, "") }
      guard header.allSatisfy({ ["author", "created"].contains($0.before) }) else { return (body, []) }
      comments.append(
        .object(header.map { ($0.before, .string($0.after.trimmed)) } + [("text", .string(parts[index]))]))
    }
    let heading = lines[..<start].lastIndex { !$0.isBlank }.flatMap { lines[$0] == "## Comments" ? $0 : nil }
    return ((lines[..<(heading ?? start)] + lines[(end + 1)...]).joined(separator: "\n"), comments)
  }
}
