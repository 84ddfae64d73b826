import TransitBase
import TransitFormat
import TransitJSON
import TransitModel
import TransitSystem

/// A Backlog.md folder.
enum BacklogReader {
  private static let taskFolders = ["tasks", "completed", "drafts", "archive/tasks", "archive/drafts"]

  static func read(folderAt path: String) throws -> Source {
    let candidates = [path, Path.join(path, "backlog"), Path.join(path, ".backlog")]
    guard
      let root = candidates.first(where: { root in taskFolders.contains { Path.exists(Path.join(root, $0)) } }
      )
    else {
      throw TransitError(
        .invalidInput, "\(path) is not a Backlog.md folder.", remedy: "Name the one that has 'tasks' in it.")
    }
    let folder = try Folder(root)
    var source = Source()
    let config =
      try unlessMissing { try ForeignText.utf8(of: folder.read("config.yml", limit: Limits.fileBytes)) } ?? []
    source.name = JSON(.mapping(ForeignText.yaml(String(utf8: config)).fields))["project_name"]?.string
    var milestones: [Record] = []
    for path in try ["milestones", "archive/milestones"].flatMap({ try files(in: $0, of: folder) }) {
      do { milestones.append(try record(at: path, in: folder)) } catch {
        source.remarks.append("\(path) was left out. \(Problem(error).cause)")
      }
    }
    for path in try taskFolders.flatMap({ try files(in: $0, of: folder) }) {
      do {
        var record = try record(at: path, in: folder)
        if let id = record["milestone"]?.string,
          let known = milestones.first(where: { $0["id"]?.string == id })
        {
          record.given[.plan(.milestone)] = known["title"]
        }
        source.records.append(record)
      } catch {
        source.refused.append(ImportNote(record: path, text: Problem(error).cause))
      }
    }
    return source
  }

  private static func files(in name: String, of root: Folder) throws -> [String] {
    let entries = try unlessMissing { try root.folder(name).entries() } ?? []
    return try entries.filter { !$0.name.hasPrefix(".") }.sorted { $0.name < $1.name }.flatMap { entry in
      let path = Path.join(name, entry.name)
      return entry.kind == .folder
        ? try files(in: path, of: root)
        : entry.name.hasSuffix(".md") && entry.name.folded != "readme.md" ? [path] : []
    }
  }

  private static func record(at path: String, in folder: Folder) throws -> Record {
    let bytes = try folder.read(path, limit: Limits.fileBytes)
    let file = try ForeignText.markdown(bytes)
    var record = Record(at: path, fields: file?.fields.map { ($0, JSON($1)) } ?? [])
    record.repairs = file?.mended.map { "\($0.quoted) is not valid YAML, and was taken as typed." } ?? []
    if record["title"] == nil {
      record.given[.name] = .string(String(Path.name(of: path).dropLast(3)))
      record.repairs.append("It has no title, so the file's name stands in.")
    }
    let (description, comments) = splitComments(
      from: try file?.body ?? String(utf8: ForeignText.utf8(of: bytes)))
    record.given[.description] = .string(description)
    record.given[.comments] = .array(comments)
    let status = record["status"].flatMap { Vocabulary.status($0.plainText) }
    if status?.isTerminal != true,
      let ending = ["archive": Status.abandoned, "completed": .done][Path.components(of: path)[0]]
    {
      record.given[.status] = .string(ending.rawValue)
    }
    return record
  }

  /// Between two markers, each comment is `key: value` lines and its text, each ended by `---`. Anything else stays where it is.
  private static func splitComments(from body: String) -> (description: String, comments: [JSON]) {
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

extension JSON {
  fileprivate init(_ value: ForeignText.Value) {
    switch value {
    case .text(let text): self = .string(text)
    case .list(let items): self = .array(items.map { JSON($0) })
    case .mapping(let entries): self = .object(entries.map { ($0, JSON($1)) })
    case .nothing: self = .null
    }
  }
}
