import TransitBase
import TransitJSON
import TransitModel
import TransitSystem

extension Dialect {
  /// The keys and words are those of beans, ticket and Obsidian's TaskNotes.
  static let markdown = Dialect(
    container: .folder,
    columns: [.created: ["dateCreated"], .updated: ["dateModified"], .plan(.blockedBy): ["deps"]],
    statuses: [.idea: ["none"], .abandoned: ["scrapped"]], types: [.feature: ["milestone"]],
    priorities: [.low: ["deferred"]], adapt: FrontMatterTasks.read)
}

private enum FrontMatterTasks {
  static func read(into source: inout Source) throws {
    let folder = MarkdownFolder(root: try Folder(source.request.path))
    let paths = try folder.paths(under: "")
    let stems = Set(paths.map(MarkdownFolder.stem))
    let columns = source.columns
    var plainFiles: [String] = []
    for path in paths {
      do {
        let file = try folder.file(at: path, of: source)
        guard let members = file.members else {
          plainFiles.append(path)
          continue
        }
        source.add(members, at: path, using: columns)
        complete(&source.records[source.records.count - 1], from: file, among: stems)
      } catch {
        source.refused.append(ImportNote(record: path, text: Problem(error).cause))
      }
    }
    guard !source.records.isEmpty || !source.refused.isEmpty else {
      throw TransitError(
        .invalidInput, "\(source.request.path) has no Markdown file with front matter.",
        remedy: "Name the folder that holds the tasks, such as .beans or .tickets.")
    }
    if !plainFiles.isEmpty {
      source.remarks.append("Left out for having no front matter: \(plainFiles.listedBriefly).")
    }
  }

  static func complete(_ record: inout Record, from file: MarkdownFolder.File, among stems: Set<String>) {
    let stem = MarkdownFolder.stem(of: record.place)
    record.repairs = file.repairs
    record.aliases = [stem]
    if record.value(for: .id) == nil {
      // beans names a file ID--slug.
      record.derive(
        .id, .string(String(stem.firstRange(of: "--").map { stem[..<$0.lowerBound] } ?? stem[...])),
        from: "file name")
    }
    var lines = file.body.trimmed.lines
    if record.value(for: .name) == nil {
      let heading = lines[0].hasPrefix("# ") ? String(lines.removeFirst().dropFirst(2)) : nil
      record.derive(.name, .string(heading ?? stem), from: heading == nil ? "file name" : "heading")
    }
    let (description, notes) = splitNotes(from: lines)
    record.derive(.description, .string(description), from: "body")
    record.derive(.comments, .array(notes), from: "body")
    for role in [Role.plan(.blockedBy), .blocks] {
      record.transform(role) {
        $0.string == nil || $0.plainText.hasPrefix("[[") ? JSON(texts: $0.elements.map(noteName)) : $0
      }
    }
    record.transform(.plan(.parent)) { .string(noteName(in: $0)) }
    // In TaskNotes a project is a note, and a subtask has another task for its project.
    if let project = record["projects"]?.elements.first.map(noteName) {
      record.derive(stems.contains(project) ? .plan(.parent) : .project, .string(project), from: "projects")
    }
    record.derive(.plan(.repeat), JSON(record["recurrence"]?.string.flatMap(period)), from: "recurrence")
  }

  /// What `[[folder/Name|shown]]` or `{uid: …}` leads to. Any other text stays as it is.
  static func noteName(in link: JSON) -> String {
    // Without quotes, YAML reads the brackets as lists.
    if case .array(let inner) = link, let first = inner.first { return noteName(in: first) }
    let text = (link["uid"] ?? link).plainText
    guard text.hasPrefix("[["), text.hasSuffix("]]") else { return text }
    return Path.name(of: String(text.dropFirst(2).dropLast(2).prefix { $0 != "|" }))
  }

  /// Our words for an iCalendar rule that says no more than how often.
  static func period(ofRule rule: String) -> String? {
    let parts = rule.split(separator: ";").compactMap { String($0).cut(at: "=") }.keyed(by: \.before)
    let units = ["DAILY": "day", "WEEKLY": "week", "MONTHLY": "month", "YEARLY": "year"]
    guard Set(parts.keys).isSubset(of: ["FREQ", "INTERVAL"]), let unit = units[parts["FREQ"]?.after ?? ""]
    else { return nil }
    return "every \(parts["INTERVAL"]?.after ?? "1") \(unit)"
  }

  /// ticket ends a file with `## Notes`, and starts each note with its time in bold.
  static func splitNotes(from lines: [String]) -> (description: String, notes: [JSON]) {
    func time(in line: String) -> String? {
      let inner = String(line.trimmed.dropFirst(2).dropLast(2))
      return line.hasPrefix("**") && Timestamp(inner, in: .utc) != nil ? inner : nil
    }
    func text(_ lines: ArraySlice<String>) -> String { lines.joined(separator: "\n") }
    guard let heading = lines.lastIndex(where: { $0.trimmed == "## Notes" }),
      case let starts = lines.indices.filter({ $0 > heading && time(in: lines[$0]) != nil }),
      let first = starts.first, lines[(heading + 1)..<first].allSatisfy(\.isBlank)
    else { return (text(lines[...]), []) }
    let notes = zip(starts, starts.dropFirst() + [lines.count]).map { start, end in
      JSON(comment: text(lines[(start + 1)..<end]), by: nil, at: time(in: lines[start]))
    }
    return (text(lines[..<heading]), notes)
  }
}
