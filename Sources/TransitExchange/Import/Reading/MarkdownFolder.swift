import TransitBase
import TransitFormat
import TransitJSON
import TransitSystem

/// A folder of Markdown files with front matter, as other tools keep them.
struct MarkdownFolder {
  struct File {
    /// Nil where it has no front matter.
    let members: [(key: String, value: JSON)]?
    let body: String
    let repairs: [String]
  }

  let root: Folder

  /// The Markdown files in and below a subfolder, in order. Hidden ones and READMEs are no tasks.
  func paths(under name: String) throws -> [String] {
    let entries = try unlessMissing { try (name.isEmpty ? root : root.folder(name)).entries() } ?? []
    return try entries.filter { !$0.name.hasPrefix(".") }.sorted { $0.name < $1.name }.flatMap { entry in
      let path = Path.join(name, entry.name)
      if entry.kind == .folder { return try paths(under: path) }
      return entry.name.hasSuffix(".md") && entry.name.folded != "readme.md" ? [path] : []
    }
  }

  func file(at path: String, of source: Source) throws -> File {
    let text = try source.decoded(root.read(path, limit: Limits.fileBytes))
    guard let file = try ForeignText.markdown(text) else {
      return File(members: nil, body: String(utf8: text), repairs: [])
    }
    return File(
      members: file.fields.map { ($0, JSON($1)) }, body: file.body,
      repairs: file.mended.map { "\($0.quoted) is not valid YAML, and was taken as typed." })
  }

  /// The name of a file, without `.md`.
  static func stem(of path: String) -> String { String(Path.name(of: path).dropLast(3)) }
}

extension JSON {
  init(_ value: ForeignText.Value) {
    switch value {
    case .text(let text): self = .string(text)
    case .list(let items): self = .array(items.map { JSON($0) })
    case .mapping(let entries): self = .object(entries.map { ($0, JSON($1)) })
    case .nothing: self = .null
    }
  }
}
